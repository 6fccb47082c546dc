//! What the pointer does in the viewport. A tool is one file, and an entry in [`Toolbox::default`].

mod brush;
mod join;
mod road;
mod scatter;
mod sculpt;
mod select;
mod slide;
mod transform;

use egui::{Key, Response, Ui};
use skidpad_core::CFrame;

use super::workspace::Workspace;
use crate::view::Lens;

/// How a tool is offered in the toolbar.
pub struct Listing {
    pub name: &'static str,
    pub help: &'static str,
    pub key: Option<Key>,
    /// The menu that it is in. Without one it is a button, and is kept in hand when Esc is pressed.
    pub menu: Option<&'static str>,
}

pub trait Tool {
    fn listing(&self) -> Listing;

    /// Works the tool for one frame.
    fn show(&mut self, canvas: &mut Canvas);

    /// What to do next, for the status bar.
    fn hint(&self) -> Option<String> {
        None
    }

    /// Whether the drag that is going on is the tool's, and so does not turn the camera.
    fn has_pointer(&self) -> bool {
        false
    }

    /// Its settings, in a row under the toolbar.
    fn options(&mut self, _ui: &mut Ui, _workspace: &mut Workspace) {}

    /// Forgets anything half done.
    fn put_down(&mut self) {}
}

/// One frame of the viewport, as a tool sees it.
pub struct Canvas<'a> {
    pub ui: &'a Ui,
    pub response: &'a Response,
    pub lens: Lens,
    pub workspace: &'a mut Workspace,
    pub snap: Snap,
    /// The middle of the selection, if it may be moved now.
    pub pivot: Option<CFrame>,
    /// The last press of a button was on the game's own GUI.
    pub is_on_gui: bool,
}

#[derive(Clone, Copy)]
pub struct Snap {
    pub is_on: bool,
    /// Along the selection's own axes, and not the world's.
    pub is_local: bool,
    pub metres: f32,
    pub degrees: f32,
}

pub struct Toolbox {
    pub snap: Snap,
    tools: Vec<Box<dyn Tool>>,
    in_hand: usize,
}

/// The tool that is in hand at first, and again after Esc: Move.
const USUAL: usize = 1;
pub const GROUND: &str = "Ground";

impl Default for Toolbox {
    fn default() -> Self {
        let tools =
            [select::tools(), transform::tools(), join::tools(), sculpt::tools(), road::tools(), scatter::tools()]
                .into_iter()
                .flatten()
                .collect();
        Self { snap: Snap { is_on: true, is_local: false, metres: 0.25, degrees: 15.0 }, tools, in_hand: USUAL }
    }
}

impl Toolbox {
    pub fn listings(&self) -> Vec<Listing> {
        self.tools.iter().map(|tool| tool.listing()).collect()
    }

    /// Its place among the listings.
    pub fn index(&self) -> usize {
        self.in_hand
    }

    pub fn tool(&self) -> &dyn Tool {
        &*self.tools[self.in_hand]
    }

    pub fn show(&mut self, canvas: &mut Canvas) {
        self.tools[self.in_hand].show(canvas);
    }

    pub fn options(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.tools[self.in_hand].options(ui, workspace);
    }

    pub fn is_for_ground(&self) -> bool {
        self.tool().listing().menu == Some(GROUND)
    }

    /// On Play and Stop. A tool for the ground stays in hand.
    pub fn change_trees(&mut self) {
        if self.is_for_ground() { self.take(self.in_hand) } else { _ = self.escape() }
    }

    pub fn take(&mut self, index: usize) {
        self.tools[self.in_hand].put_down();
        self.in_hand = index;
    }

    /// Puts down a tool that came from a menu. Returns whether one was in hand.
    pub fn escape(&mut self) -> bool {
        let is_from_menu = self.tool().listing().menu.is_some();
        if is_from_menu {
            self.take(USUAL);
        }
        is_from_menu
    }
}
