//! The real `skidpad serve` and `skidpad join`.

use crate::scratch::{PATIENCE, Scratch, start};

#[cfg(unix)]
#[test]
fn a_player_joins_by_invitation_and_is_told_when_the_server_closes() {
    let main = "local remote = world:add('Remote') remote.onServerPlayer:connect(print)
        game:bindToClose(function() remote:fireAllClients('last words') print('closed') end)";
    let client = "world.Remote.onClient:connect(print) world.Remote:fireServer(require('@shared/word'))";
    let (place, elsewhere) = (
        Scratch::new(&[
            ("server/main.luau", main),
            ("client/main.luau", client),
            ("shared/word.luau", "return 'hello'"),
        ]),
        Scratch::new(&[]),
    );
    let (mut server, lines) = start(&mut place.command("serve --listen 127.0.0.1:0 --password sesame"));
    let next = || lines.recv_timeout(PATIENCE).unwrap();
    let invitation = next().strip_prefix("invitation: ").unwrap().to_owned();
    let address = invitation.split('/').next().unwrap();

    elsewhere.skidpad(&format!("join {address} --headless --password wrong")).expect(2, &["the password is wrong"]);
    place.skidpad(&format!("serve --listen {address}")).expect(2, &["cannot listen at"]);
    let (mut player, heard) =
        start(&mut elsewhere.command(&format!("join {invitation} --headless --name Ada --password sesame")));
    assert_eq!(next(), "Ada\thello");
    assert!(std::process::Command::new("kill").arg(server.0.id().to_string()).status().unwrap().success());
    assert_eq!([next(), heard.recv_timeout(PATIENCE).unwrap()], ["closed", "last words"]);
    assert!(server.0.wait().unwrap().success() && player.0.wait().unwrap().success());
    assert_eq!(elsewhere.path().read_dir().unwrap().count(), 0);
}

#[test]
fn an_invitation_that_proves_nothing_is_refused_before_any_packet_is_sent() {
    for (text, phrase) in [
        ("192.0.2.1:4747", "only for this machine"),
        ("127.0.0.1:4747/abc", "64 hex digits"),
        ("127.0.0.1", "HOST:PORT"),
    ] {
        assert!(text.parse::<skidpad_net::Invitation>().unwrap_err().contains(phrase), "{text}");
    }
}

#[test]
fn an_invitation_outlasts_a_restart_and_the_first_format_of_identity_opens() {
    let place = Scratch::with_main("");
    let fingerprint = || {
        place
            .skidpad("serve --listen 127.0.0.1:0 --seconds 0")
            .expect(0, &[])
            .out
            .trim()
            .rsplit('/')
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(fingerprint(), fingerprint());
    place.write("saves/server-identity.json", include_str!("../../formats/server-identity-1.json"));
    assert_eq!(fingerprint(), "d5d594a1c0347e2979b0e52b65389f38d91b7ac7807f880a915fc54b939a1c9a");
    place.write("saves/server-identity.json", r#"{"version": 1, "certificate": "AAAA", "key": "AAAA"}"#);
    place.skidpad("serve --listen 127.0.0.1:0 --seconds 0").expect(2, &["server-identity.json is damaged"]);
}
