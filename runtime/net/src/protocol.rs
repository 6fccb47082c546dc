//! The messages. An instance is named by the number that the server gave it.

use std::sync::LazyLock;

use bytes::Bytes;
use glam::{Quat, Vec3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use skidpad_core::{CFrame, Class, Datum, Motion, Token};

/// Goes up with any change to this file.
const VERSION: u32 = 4;
pub const LARGEST_FROM_CLIENT: usize = skidpad_core::LARGEST_POST + 1024;
/// Room for the largest file. Any other message has to be smaller, since it grows far more as it is read.
pub const LARGEST_FROM_SERVER: usize = 65 << 20;
const LARGEST_BUT_FILES: usize = 16 << 20;
/// A long list is sent in messages of about this size.
const BATCH: usize = 2 << 20;
/// It fits the smallest packet that QUIC allows.
pub const LARGEST_DATAGRAM: usize = 1120;

/// The version, and a hash of the classes, whose members go by their positions. It is each client's first message.
pub static PROTOCOL: LazyLock<String> = LazyLock::new(|| {
    let names = Class::ALL.iter().flat_map(|class| class.members().map(|member| member.name()).chain([class.name()]));
    let hash = ring::digest::digest(&ring::digest::SHA256, Vec::from_iter(names).join(" ").as_bytes());
    format!("skidpad {VERSION}.{}", String::from_iter(hash.as_ref()[..3].iter().map(|byte| format!("{byte:02x}"))))
});

pub fn encode(message: &impl Serialize) -> Bytes {
    postcard::to_extend(message, Vec::with_capacity(128)).unwrap_or_default().into()
}

pub fn encoded_size(message: &impl Serialize) -> usize {
    postcard::experimental::serialized_size(message).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        _ => Err("a message was malformed".into()),
    }
}

/// The messages that `wrap` makes of a list: none for an empty one.
pub fn encode_in_batches<T: Serialize>(items: Vec<T>, wrap: impl Fn(Vec<T>) -> FromServer) -> Vec<Bytes> {
    let (mut batches, mut size) = (Vec::<Vec<T>>::new(), 0);
    for item in items {
        let own = encoded_size(&item);
        size += own;
        match batches.last_mut().filter(|_| size <= BATCH) {
            Some(batch) => batch.push(item),
            None => {
                batches.push(vec![item]);
                size = own;
            }
        }
    }
    batches.into_iter().map(|batch| encode(&wrap(batch))).collect()
}

impl FromServer {
    /// [`FromServer::Moving`] from things that are encoded already, as each goes to many clients.
    pub fn encode_moving(tick: u32, things: &[&[u8]]) -> Bytes {
        let mut bytes = Vec::with_capacity(LARGEST_DATAGRAM);
        bytes.extend_from_slice(&encode(&Self::Moving { tick, things: Vec::new() }));
        // A list is its length, and then its items.
        bytes.pop();
        bytes.extend_from_slice(&encode(&things.len()));
        things.iter().for_each(|thing| bytes.extend_from_slice(thing));
        bytes.into()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > LARGEST_BUT_FILES && bytes[0] != encode(&Self::Files(Vec::new()))[0] {
            return Err(format!("the server sent a message of more than {} MB", LARGEST_BUT_FILES >> 20));
        }
        decode(bytes)
    }
}

/// A [`Motion`] in whole numbers, which are short and always finite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Packed {
    millimetres: [i32; 3],
    rotation: [i16; 3],
    /// In hundredths, like `spin`.
    velocity: [i32; 3],
    spin: [i32; 3],
    w: i16,
}

impl From<Motion> for Packed {
    fn from(Motion { frame, velocity, spin }: Motion) -> Self {
        let whole = |vector: Vec3, scale: f32| (vector * scale).round().as_ivec3().to_array();
        let [x, y, z, w] = { frame.rotation }.to_array().map(|part| (part * f32::from(i16::MAX)).round() as i16);
        Self {
            millimetres: whole(frame.position, 1e3),
            rotation: [x, y, z],
            w,
            velocity: whole(velocity, 100.0),
            spin: whole(spin, 100.0),
        }
    }
}

impl From<Packed> for Motion {
    fn from(Packed { millimetres, rotation: [x, y, z], w, velocity, spin }: Packed) -> Self {
        let real = |whole: [i32; 3], scale: f32| glam::IVec3::from(whole).as_vec3() / scale;
        let rotation = Quat::from_vec4(glam::Vec4::from([x, y, z, w].map(f32::from)).normalize_or(glam::Vec4::W));
        Self {
            frame: CFrame::new(real(millimetres, 1e3), rotation),
            velocity: real(velocity, 100.0),
            spin: real(spin, 100.0),
        }
    }
}

/// A part of each rigid body of an assembly, or one character or anchored part. The first is in the world, and the
/// rest are relative to it.
pub type Bodies = Vec<(u64, Packed)>;

/// What is sent through a Remote.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Letter {
    pub remote: u64,
    pub arguments: Vec<Token<Datum>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum FromClient {
    Hello {
        name: String,
        password: String,
    },
    Letter(Letter),
    /// A ProximityPrompt.
    Trigger(u64),
    /// Once a tick, as a datagram.
    Report(Report),
    /// In its place, from a VehicleSeat.
    Driving(Report, Cockpit),
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Cockpit {
    /// The accelerator, brake, handbrake, clutch, lever and rudder, where 127 is 1.
    pub axes: [i8; 6],
    /// Shifting up, shifting down and recovering, like [`Report::buttons`].
    pub buttons: [(bool, u8); 3],
    pub steer_is_analog: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub tick: u32,
    /// The last [`Op::Epoch`] that it has seen.
    pub epoch: u32,
    /// Forward, right and the heading.
    pub axes: [f32; 3],
    /// For jump and use: whether it is held, and how often it has been pressed, so that a lost tap still counts.
    pub buttons: [(bool, u8); 2],
    pub moving: Vec<Bodies>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum FromServer {
    /// After the files and the tree.
    Welcome {
        place: String,
        player: u64,
        tick: u32,
    },
    /// Nothing for one that has gone.
    Files(Vec<(String, Option<Vec<u8>>)>),
    Ops {
        tick: u32,
        ops: Vec<Op>,
    },
    Letter(Letter),
    /// As a datagram.
    Moving {
        tick: u32,
        things: Vec<Bodies>,
    },
    /// The seconds that its waves are behind its clock, from rewinds before anyone joined.
    SeaLag(f64),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Op {
    /// `values` are by slot. A frame is relative, unless it is that of a character, or of a part outside one.
    Create {
        id: u64,
        class: u8,
        parent: Option<u64>,
        maker: Option<u64>,
        frame: Option<Datum>,
        values: Vec<(u8, Datum)>,
    },
    Parent(u64, u64),
    Set(u64, u8, Datum),
    /// Relative in the same cases as for `Create`.
    Frame(u64, Datum),
    /// A part's frame, in the world or relative to another part.
    Place(u64, Option<u64>, Datum),
    Tag(u64, String, bool),
    Attribute(u64, String, Datum),
    Fire(u64, String, Option<Datum>),
    Destroy(u64),
    /// It has stopped there.
    Rest(Bodies),
    /// It has been teleported there, whoever owns it.
    Jump(Bodies),
    /// For an owner: a script's impulse, and how far from the part it acts; or else a twist.
    Push {
        part: u64,
        impulse: [f32; 3],
        at: Option<[f32; 3]>,
        is_twist: bool,
    },
    /// Reports count again once they carry this number.
    Epoch(u32),
    /// Tiles of the Terrain's heights or paint in that slot.
    Patch(u64, u8, skidpad_core::ground::Patch),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn motion_that_is_encoded_in_pieces_is_the_same() {
        for count in [0, 1, 200] {
            let still = |number| vec![(number, Motion::still(CFrame::at(Vec3::splat(number as f32))).into())];
            let things: Vec<Bodies> = (0..count).map(still).collect();
            let pieces = Vec::from_iter(things.iter().map(encode));
            let joined = FromServer::encode_moving(999, &Vec::from_iter(pieces.iter().map(|piece| &piece[..])));
            assert_eq!(joined, encode(&FromServer::Moving { tick: 999, things }));
        }
    }
}
