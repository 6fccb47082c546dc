//! Nobody's world is rewound under them.

use super::Party;

#[test]
fn a_rewind_is_refused_while_another_person_is_connected() {
    let mut party = Party::new("game.players:addBot()", &[]);
    party.tick(90);
    party.run("print(game:rewind(0.5))");
    party.join("Ada");
    party.run("print(game:rewind(0.5), game.canRewind)");
    assert_eq!(party.host.printed(), "0.5, 0 false");
    party.host.expect(skidpad_core::Severity::Warning, "refused while another person is connected");
    assert!(!party.guests[0].engine.can_rewind());
}
