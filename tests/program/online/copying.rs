//! The tree, scripts and Remotes on a client.

use skidpad_core::classes::{Part, SourceContainer};
use skidpad_core::{Class, InstanceId, Severity, Tree, Value};
use skidpad_engine::{DeviceEvent, Engine, Input};

use super::{Party, position};
use crate::live::Live;

const CLIENT: &str = "client/main.luau";

/// Apart from what a client never gets.
fn shared(tree: &Tree) -> Vec<InstanceId> {
    let servers = tree.find_child(tree.game(), "server");
    tree.subtree(tree.game()).filter(|&id| !servers.is_some_and(|servers| tree.contains(servers, id))).collect()
}

#[track_caller]
fn expect_equal(server: &Engine, client: &Engine) {
    let (own, copy) = (server.tree(), client.tree());
    let (owns, copies) = (shared(&own), shared(&copy));
    assert_eq!(
        Vec::from_iter(owns.iter().map(|&id| own.full_name(id))),
        Vec::from_iter(copies.iter().map(|&id| copy.full_name(id)))
    );
    for (&a, &b) in owns.iter().zip(&copies) {
        let name = own.full_name(a);
        assert_eq!(
            (own.class(a), own.tags(a), Vec::from_iter(own.attributes(a))),
            (copy.class(b), copy.tags(b), Vec::from_iter(copy.attributes(b))),
            "{name}"
        );
        let [here, there] = [own.world_frame(a), copy.world_frame(b)];
        assert!(
            !own.is_a(a, Class::Spatial)
                || (here.position.distance(there.position) < 0.01 && here.look().distance(there.look()) < 0.01),
            "{name}: {here} {there}"
        );
        for property in own
            .class(a)
            .stored()
            .iter()
            .filter(|property| own.class(a) != Class::Script || property.id != SourceContainer::code)
        {
            let is_same = match (own.read(a, property), copy.read(b, property)) {
                (Value::Instance(a), Value::Instance(b)) => {
                    owns.iter().position(|&id| id == a) == copies.iter().position(|&id| id == b)
                }
                (Value::Vector(a), Value::Vector(b)) if property.id != Part::size => a.distance(b) < 0.05,
                (a, b) => a == b,
            };
            assert!(is_same, "{name}.{}", property.name);
        }
    }
}

/// Seeded edits of every kind, a few in each tick.
const SHUFFLE: &str = "local all = { world }
    for step = 1, 900 do
        local function any() return all[math.random(#all)] end
        local one, other = any(), any()
        pcall(({
            function() table.insert(all, other:add('Part', { name = tostring(step), position = vec3(step * 2, 2, 50), anchored = step % 3 > 0 })) end,
            function() table.insert(all, other:add(({ 'Model', 'Attachment', 'ObjectValue', 'Folder' })[step % 4 + 1])) end,
            function() one.parent = other end,
            function() one.parent = if step % 2 == 0 then game.server else nil end,
            function() one.parent = world end,
            function() one.value = other end,
            function() one.position += vec3(0, 1, 3) end,
            function() one.color = color(math.random(), 0, 1) end,
            function() one:addTag('t' .. step % 3) other:setAttribute('a', cframe(step, 0, 0)) other:removeTag('t1') end,
            function() if step % 4 == 0 then one:destroy() end end,
        })[math.random(10)])
        if step % 4 == 0 then task.wait() end
    end";

#[test]
fn an_early_and_a_late_joiners_trees_equal_the_servers() {
    let mut party = Party::new(
        "kit.ground() kit.car({ at = cframe(30, 2, 0) }) kit.sea({ position = vec3(0, -99, 0) }) game.gravity = 30",
        &[],
    );
    party.join("Early");
    party.run(SHUFFLE);
    party.tick(150);
    party.join("Middle");
    party.tick(700);
    party.join("Late");
    party.tick(120);
    let count = shared(&party.host.engine.tree()).len();
    assert!(count > 80, "{count}");
    party.guests.iter().for_each(|guest| expect_equal(&party.host.engine, &guest.engine));
}

#[test]
fn still_things_cost_nothing() {
    let traffic = |count: u32| {
        let mut party = Party::new(
            &format!("kit.ground() for x = 1, {count} do kit.loose({{ position = vec3(x * 2, 1, 30) }}) end"),
            &[],
        );
        party.join("Ada");
        party.tick(300);
        party.guests[0].line.bytes_in.set(0);
        party.tick(300);
        party.guests[0].line.bytes_in.get() as f64
    };
    assert!((traffic(300) / traffic(0) - 1.0).abs() < 0.2);
}

#[test]
fn a_moving_platform_carries_a_player() {
    let mut party = Party::new("local deck = world:add('Part', { name = 'Deck', size = vec3(12, 1, 12), position = vec3(0, -0.5, 0) })
        game.players.spawned:wait() task.wait(1.5) game.stepped:connect(function(dt) deck.position += vec3(4 * dt, 0, 0) end)", &[]);
    party.join("Ada");
    party.tick(400);
    let own = &party.guests[0].engine;
    assert!(position(own, "Deck").x > 15.0 && position(own, "Ada").distance(position(own, "Deck")) < 1.5);
}

const ECHO_SERVER: &str = "local remote = game.shared:add('Remote', { accepts = 'vec3, any?' })
    remote.onServer:connect(function(character, at) print(character, at) end)
    remote.onServerPlayer:connect(function(player, _, load) remote:fireClient(player, load, nil, 'back') end)";
const ECHO_CLIENT: &str = "local remote, me = game.shared:waitForChild('Remote'), game.players:me()
    while not me.character do task.wait() end
    remote.onClient:connect(function(load, gap, word) print(load.list[2], load.who == me, load[true], gap, word) end)
    print(pcall(remote.fireServer, remote, 'no'))
    remote:fireServer(vec3(1, 2, 3), { list = { 1, 2.5 }, who = me, [true] = color(1, 0, 0) })";
const ECHO: &str = "false Remote:fireServer argument 1 must be vec3, got string, 2.5 true color(1, 0, 0) nil back";

#[test]
fn a_remote_works_the_same_online_and_alone() {
    let mut party = Party::new(&format!("kit.ground() {ECHO_SERVER}"), &[(CLIENT, ECHO_CLIENT)]);
    party.join("Ada");
    party.join("ada");
    assert_eq!(party.host.printed(), "Ada 1, 2, 3, ada2 1, 2, 3");
    party.guests.iter().for_each(|guest| assert_eq!(guest.printed().replace("client/main.luau:4: ", ""), ECHO));

    let mut alone = Live::new(ECHO_SERVER, &[(CLIENT, ECHO_CLIENT)]);
    alone.engine.add_local_player("Ada");
    alone.tick(6);
    assert_eq!(alone.printed().replace("client/main.luau:4: ", "").replace("Ada 1, 2, 3, ", ""), ECHO);
}

#[test]
fn a_remote_refuses_what_is_over_its_limits() {
    Live::new("", &[]).run("local remote, cycle = world:add('UnreliableRemote'), {} cycle[1] = cycle
        local function refuses(phrase, ...) local all = { ... } kit.refuses(function() remote:fireAllClients(unpack(all)) end, phrase) end
        refuses('more than 16 arguments', unpack(table.create(17, 0))) refuses('more than 8 deep', cycle)
        refuses('more than 64 KiB', string.rep('x', 65536)) refuses('got a function', { print }) refuses('finite', 0 / 0)
        kit.refuses(function() remote:fireServer() end, 'only for client scripts') remote:fireAllClients({{{{{{{{ 8 }}}}}}}})");
}

#[test]
fn a_saved_client_script_reloads_for_every_player() {
    let mut party = Party::new(
        "kit.ground()",
        &[(CLIENT, "print(require(game.shared.word), game.isClient)"), ("shared/word.luau", "return 'one'")],
    );
    ["Ada", "Bob"].into_iter().for_each(|name| _ = party.join(name));
    party.host.change("shared/word.luau", "one", "two");
    party.host.engine.reload();
    party.tick(60);
    party.guests.iter().for_each(|guest| assert_eq!(guest.printed(), "one true, two true"));
    party.expect_quiet();
}

#[test]
fn a_player_who_joins_after_a_broken_save_gets_the_last_good_one() {
    let file = "client/main.luau";
    let mut party = Party::new("kit.ground()", &[(file, "print('first')")]);
    party.join("Ada");
    for (text, printed) in [("print(", "first"), ("print((", "first"), ("print('cured')", "cured")] {
        party.host.place.write(file, text);
        party.host.engine.reload();
        party.tick(30);
        let late = party.join("Bo");
        assert_eq!(party.guests[late].printed(), printed);
    }
}

#[test]
fn a_prompt_fires_once_on_each_side() {
    let main =
        "kit.ground() world:add('Part', { position = vec3(0, 1, 3) }):add('ProximityPrompt').triggered:connect(print)";
    let mut party =
        Party::new(main, &[(CLIENT, "world:findFirstDescendant('ProximityPrompt').triggered:connect(print)")]);
    party.join("Ada");
    party.guests[0].hold(Input { interact: true, ..Input::default() });
    party.guests[0].engine.send_event(DeviceEvent::Down("e".into()));
    party.tick(90);
    assert_eq!(
        [party.host.printed(), party.guests[0].printed(), party.host.reports(Severity::Error)],
        ["Ada", "Ada", ""]
    );
}
