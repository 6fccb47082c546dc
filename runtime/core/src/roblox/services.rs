//! Roblox's services, and the other children that its scripts take for granted. Most are made when first asked for.

use crate::classes::Player;
use crate::{Class, InstanceId, Tree, TreeError};

/// Roblox's name for each that is always there, and its name under `game`.
pub const SERVICES: [(&str, &str); 8] = [
    ("Workspace", "World"),
    ("Players", "Players"),
    ("RunService", "RunService"),
    ("TweenService", "TweenService"),
    ("CollectionService", "CollectionService"),
    ("Debris", "Debris"),
    ("ReplicatedStorage", "shared"),
    ("ServerScriptService", "server"),
];

/// Each with the name, or else the class, of what it is in.
pub const IMPLIED: [(&str, &str, Class); 14] = [
    ("Game", "UserInputService", Class::UserInputService),
    ("Game", "PhysicsService", Class::PhysicsService),
    ("Game", "HttpService", Class::HttpService),
    ("Game", "ServerStorage", Class::Folder),
    ("Game", "ReplicatedFirst", Class::Folder),
    ("Game", "SoundService", Class::Folder),
    ("Game", "StarterGui", Class::Folder),
    ("Game", "StarterPack", Class::Folder),
    ("Game", "StarterPlayer", Class::Folder),
    ("StarterPlayer", "StarterPlayerScripts", Class::Folder),
    ("StarterPlayer", "StarterCharacterScripts", Class::Folder),
    ("Player", "PlayerGui", Class::Folder),
    ("Player", "PlayerScripts", Class::Folder),
    ("Player", "Backpack", Class::Folder),
];

impl Tree {
    /// One of [`SERVICES`].
    pub fn roblox_service(&self, name: &str) -> Option<InstanceId> {
        let (_, own) = SERVICES.iter().find(|(roblox, _)| *roblox == name)?;
        Class::named(own).map_or_else(|_| self.find_child(self.game(), own), |class| self.service(class))
    }

    /// What Roblox has under `parent` by that name, whether or not it has had to be made.
    pub fn implied_child(&mut self, parent: InstanceId, name: &str) -> Option<InstanceId> {
        let holder = match self.class(parent) {
            _ if !self.is_alive(parent) => return None,
            Class::Character if name == "HumanoidRootPart" => return self.find_child(parent, "Torso"),
            Class::Game if let Some(service) = self.roblox_service(name) => return Some(service),
            Class::Folder if self.parent(parent) == Some(self.game()) => self.name(parent),
            class @ (Class::Game | Class::Player) => class.name(),
            _ => return None,
        };
        let &(.., class) = IMPLIED.iter().find(|(own, child, _)| *own == holder && *child == name)?;
        // Where no client gets it.
        let parent = if name == "ServerStorage" { self.find_child(parent, "server")? } else { parent };
        self.find_child(parent, name).or_else(|| self.add_named(class, Some(parent), name).ok())
    }

    /// Empties each ServiceContents in the world into its service, and takes it out.
    pub fn fill_services(&mut self) -> Result<(), TreeError> {
        fn pour(tree: &mut Tree, from: InstanceId, into: InstanceId) -> Result<(), TreeError> {
            for child in Vec::from_iter(tree.children(from)) {
                let name = tree.name(child).to_owned();
                match (tree.class(child) == Class::ServiceContents).then(|| tree.implied_child(into, &name)).flatten() {
                    Some(service) => pour(tree, child, service).and_then(|()| tree.set_parent(child, None))?,
                    None if from != tree.world() => tree.set_parent(child, Some(into))?,
                    None => {}
                }
            }
            Ok(())
        }
        pour(self, self.world(), self.game())
    }

    /// Gives a player copies of what is in StarterGui and StarterPlayerScripts, or their new character those of its own.
    pub fn hand_out_starters(&mut self, player: InstanceId, has_spawned: bool) -> Result<(), TreeError> {
        let routes: &[(&[&str], _)] = if has_spawned {
            &[(&["StarterPlayer", "StarterCharacterScripts"], None)]
        } else {
            &[(&["StarterGui"], Some("PlayerGui")), (&["StarterPlayer", "StarterPlayerScripts"], Some("PlayerScripts"))]
        };
        for (path, target) in routes {
            let Some(source) = path.iter().try_fold(self.game(), |parent, name| self.find_child(parent, name)) else {
                continue;
            };
            let target = match target {
                Some(name) => self.implied_child(player, name),
                None => self.get(player, Player::character),
            };
            for (original, target) in Vec::from_iter(self.children(source).zip(std::iter::repeat(target))) {
                target.map(|target| self.clone_subtree(original, Some(target), None)).transpose()?;
            }
        }
        Ok(())
    }

    /// Whether it is in one of the services whose contents are only there to be copied.
    pub fn is_in_starters(&self, id: InstanceId) -> bool {
        let top = self.ancestors(id).find(|&above| self.parent(above) == Some(self.game()));
        top.is_some_and(|top| self.class(top) == Class::Folder && self.name(top).starts_with("Starter"))
    }

    /// Whether Roblox would run a script that is where this one is. `me` is the player, on a client.
    pub fn runs_on_roblox(&self, script: InstanceId, me: Option<InstanceId>) -> bool {
        let is_in =
            |name| self.ancestors(script).any(|above| self.name(above) == name && self.class(above) == Class::Folder);
        match me {
            Some(me) => {
                let homes = [Some(me), self.get(me, Player::character)];
                homes.into_iter().flatten().any(|home| self.contains(home, script)) || is_in("ReplicatedFirst")
            }
            None => {
                self.in_world(script)
                    || self.contains(self.players(), script)
                    || (is_in("server") && !is_in("ServerStorage"))
            }
        }
    }

    /// Whose character that is.
    pub fn player_of(&self, character: InstanceId) -> Option<InstanceId> {
        self.referrers(character).iter().copied().find(|&id| self.class(id) == Class::Player)
    }
}
