//! What Roblox's scripts expect of a client, and aliases in `.luaurc`.

use crate::client::{down, joined, up};
use crate::scratch::Scratch;

#[test]
fn user_input_service_hears_keys() {
    let client = "local service = game:GetService('UserInputService')
        local function say(input) print(input.KeyCode, input.UserInputType.Name, input.UserInputState.Name, service:IsKeyDown(Enum.KeyCode.W)) end
        service.InputBegan:Connect(say) service.InputEnded:Connect(say)
        assert(game.Players.LocalPlayer.PlayerGui and workspace.CurrentCamera == camera)";
    let mut live = joined("", client, &[]);
    assert_eq!(live.send([down("w")]), "Enum.KeyCode.W Keyboard Begin true");
    assert_eq!(live.send([up("w")]), "Enum.KeyCode.W Keyboard End false");
}

#[test]
fn remote_events_and_functions_carry_the_player() {
    let main = "local ask, tell = Instance.new('RemoteFunction', workspace), Instance.new('RemoteEvent', workspace)
        ask.OnServerInvoke = function(player, a, b) task.wait() return a + b, player.Name end
        tell.OnServerEvent:Connect(function(player, sum, name) print(player.Name, sum, name) end)";
    let mut live = joined(main, "workspace.RemoteEvent:FireServer(workspace.RemoteFunction:InvokeServer(2, 3))", &[]);
    live.tick(8);
    assert_eq!(live.send([]), "Ada 5 Ada");
}

#[test]
fn require_reads_the_nearest_alias_in_any_letter_case() {
    let place = Scratch::new(&[
        (".luaurc", "// Comments are allowed.\n{ \"aliases\": { \"Parts\": \"shared/lib\", \"out\": \"../..\", } }"),
        ("server/.luaurc", r#"{ "aliases": { "near": "../shared" } }"#),
        ("shared/lib/one.luau", "return 1"),
        ("server/main.luau", "print(require('@parts/one') + require('@NEAR/lib/one')) require('@out/x')"),
    ]);
    assert_eq!(place.play(1).expect(1, &["outside the place", "alias in .luaurc"]).out, "2\n");
}
