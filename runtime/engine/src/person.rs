//! The engine's side of the person at the window.

use glam::{Vec2, Vec3};
use skidpad_core::classes::Player;
use skidpad_core::{Diagnostic, InstanceId, Recipient};
use skidpad_script::Runtime;

use crate::client::Devices;
use crate::players::nearest_prompt;
use crate::recording::Step;
use crate::{DeviceEvent, Element, Engine, Keyboard, Sighting, Widget};

impl Engine {
    /// They join in the next tick, once its scripts have started.
    pub fn add_local_player(&mut self, name: &str) {
        self.stage.borrow_mut().players.expect_local(name);
        self.note(|| Some(Step::Join(name.to_owned())));
    }

    pub fn local_player(&self) -> Option<InstanceId> {
        self.stage.borrow().players.local()
    }

    /// Client scripts get it in the next tick.
    pub fn send_event(&mut self, event: DeviceEvent) {
        // The camera moves in every tick, which would fill a recording for nothing.
        let is_idle = self.client.as_ref().is_none_or(|client| !client.is_running_anything());
        let is_news = match event {
            DeviceEvent::View(..) => !is_idle,
            DeviceEvent::Screen(size) => {
                self.stage.borrow().devices.as_ref().is_none_or(|devices| devices.screen(&self.tree()) != size.into())
            }
            _ => true,
        };
        if is_news {
            self.note(|| Some(Step::Event(event.clone())));
            self.events.push(event);
        }
    }

    /// The instance that client scripts know as `camera`.
    pub fn camera(&self) -> Option<InstanceId> {
        self.stage.borrow().devices.as_ref().map(|devices| devices.camera)
    }

    /// The GUI on a screen of that size, from the back to the front.
    pub fn widgets(&self, screen: Vec2) -> Vec<Widget> {
        self.elements(screen).into_iter().map(|element| element.widget).collect()
    }

    /// The same, with how each is turned and cut off.
    pub fn elements(&self, screen: Vec2) -> Vec<Element> {
        self.stage.borrow().elements(&self.tree(), screen)
    }

    /// The same, with each BillboardGui where `sight` sees it.
    pub fn elements_seen(&self, screen: Vec2, sight: impl Fn(InstanceId) -> Option<Sighting>) -> Vec<Element> {
        let billboards = Vec::from_iter(self.stage.borrow().billboards.all(&self.tree()));
        let seen = rustc_hash::FxHashMap::from_iter(billboards.into_iter().filter_map(|gui| Some((gui, sight(gui)?))));
        self.stage.borrow().elements_seen(&self.tree(), screen, &|_, gui| seen.get(&gui).copied())
    }

    /// The button that keys or a pad have reached, and the TextBox that is being typed in.
    pub fn gui_focus(&self) -> (Option<InstanceId>, Option<InstanceId>) {
        self.stage
            .borrow()
            .devices
            .as_ref()
            .map_or((None, None), |devices| (devices.selected(&self.tree()), devices.typing_in))
    }

    /// The ProximityPrompt that is on offer, and where it is.
    pub fn prompt(&self) -> Option<(InstanceId, Vec3)> {
        let character = self.tree().get(self.local_player()?, Player::character)?;
        nearest_prompt(&self.tree(), &self.stage.borrow().prompts, character, |_| true)
    }

    pub(crate) fn apply_inputs(&mut self) {
        let mut events = std::mem::take(&mut self.events);
        events.extend(
            self.stage.borrow_mut().rehearsal.as_mut().and_then(|rehearsal| rehearsal.pop_front()).unwrap_or_default(),
        );
        let is_typing = self.gui_focus().1.is_some();
        let keys = Vec::from_iter(
            events
                .iter()
                .filter_map(|event| if let DeviceEvent::Down(key) = event { Some(key.as_str()) } else { None })
                .filter(|_| !is_typing),
        );
        self.with_stage(|stage, tree| stage.apply_inputs(tree, self.scripts.tick(), &keys));
        let is_new = self.local_player().is_some() && self.camera().is_none();
        if is_new {
            // The server greets them first.
            self.scripts.deliver();
            let report =
                |why| self.console.report(Diagnostic::error(format!("cannot start the client's scripts: {why}")));
            self.client = self.new_client().map_err(report).ok();
        }
        let Some(client) = &self.client else { return };
        for event in [None].into_iter().chain(events.iter().map(Some)) {
            for (id, signal, arguments) in self.with_stage(|stage, tree| stage.take_event(tree, event)) {
                if self.tree().is_alive(id) {
                    client.announce(id, signal, &arguments);
                }
            }
        }
        if is_new {
            client.start_client();
        }
        self.drive_by_rehearsed_keys();
    }

    /// Does for a test's person what the window does for a real one.
    fn drive_by_rehearsed_keys(&mut self) {
        let stage = self.stage.borrow();
        let Some((devices, player)) = stage.rehearsal.as_ref().and(stage.devices.as_ref()).zip(stage.players.local())
        else {
            return;
        };
        let (input, driving) = Keyboard(|key: &str| devices.is_held_for_game(key)).inputs();
        drop(stage);
        self.set_input(player, input);
        self.set_driver_input(player, driving);
    }

    fn new_client(&self) -> Result<Runtime, String> {
        let devices = self.with_stage(|_, tree| Devices::new(tree)).map_err(|why| why.to_string())?;
        let globals = [devices.camera, devices.input, self.local_player().unwrap_or_default()];
        self.stage.borrow_mut().devices = Some(devices);
        self.scripts.new_client(globals, self.options.seed).map_err(|why| why.0)
    }

    /// Delivers what Remotes carry between the two sides here, and leaves the rest for the network.
    pub(crate) fn route_posts(&mut self) {
        let (me, is_replica) = (self.local_player(), self.stage.borrow().players.is_replica);
        for post in std::mem::take(&mut self.inbox)
            .into_iter()
            .chain(Vec::from_iter(self.sides().flat_map(Runtime::take_posts)))
        {
            match (post.to, &self.client) {
                (Recipient::Server, _) if !is_replica => {
                    me.into_iter().for_each(|me| self.scripts.hear_post(&post, Some(me)))
                }
                (Recipient::Everyone, Some(client)) => client.hear_post(&post, None),
                (Recipient::Player(player), Some(client)) if Some(player) == me => client.hear_post(&post, None),
                _ => {}
            }
            let requests = &mut self.stage.borrow_mut().requests;
            requests.posts.extend((requests.is_online && (post.to == Recipient::Server) == is_replica).then_some(post));
        }
    }
}
