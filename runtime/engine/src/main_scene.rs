//! The place's own scene in a running engine.

use skidpad_core::scene::{Attached, Loader, Scene};
use skidpad_core::{Console, Diagnostic, InstanceId, Tree, TreeError};

enum Hung {
    NotYet,
    Missing,
    /// Its target, and its roots.
    On(Option<InstanceId>, Vec<InstanceId>),
}

#[derive(Default)]
pub struct MainScene {
    path: String,
    pub loader: Loader,
    attached: Vec<(Attached, Hung)>,
}

impl MainScene {
    /// Builds all but what hangs on the entry script's instances.
    pub fn load(tree: &mut Tree, path: &str, scene: Scene) -> Result<Self, TreeError> {
        let mut loader = Loader::default();
        loader.build(tree, None, &scene.instances, Some(tree.world()))?;
        loader.link(tree, None, None);
        Ok(Self {
            path: path.to_owned(),
            loader,
            attached: scene.attached.into_iter().map(|entry| (entry, Hung::NotYet)).collect(),
        })
    }

    /// Hangs each entry that is not on its target, after a set-up that may have built that.
    pub fn attach(&mut self, tree: &mut Tree, console: &dyn Console) {
        let is_due = |hung: &Hung| !matches!(hung, Hung::On(Some(target), _) if tree.is_alive(*target));
        let mut due: Vec<_> = self.attached.iter_mut().filter(|(_, hung)| is_due(hung)).collect();
        for (_, hung) in &due {
            // A reload moves these up when their parent goes.
            if let Hung::On(_, roots) = hung {
                roots
                    .iter()
                    .filter(|&&root| tree.is_alive(root))
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|&root| tree.doom(root));
            }
        }
        let warn = |message: String| console.report(Diagnostic::warning(format!("{}: {message}", self.path)));
        let built = self.loader.attach(tree, &Vec::from_iter(due.iter().map(|(entry, _)| entry)));
        for ((entry, hung), roots) in
            due.iter_mut().zip(built.map_err(|error| warn(format!("attaching {error}"))).unwrap_or_default())
        {
            let now =
                roots.map_or(Hung::Missing, |roots| Hung::On(roots.first().and_then(|&root| tree.parent(root)), roots));
            if let (Hung::NotYet | Hung::On(..), Hung::Missing) = (std::mem::replace(hung, now), &*hung) {
                warn(format!("there is no {} to attach to; the entry is kept", entry.to));
            }
        }
        if self.loader.has_loose_ends() {
            self.loader.link(tree, None, None);
        }
        self.loader.finish(tree).into_iter().for_each(warn);
    }
}
