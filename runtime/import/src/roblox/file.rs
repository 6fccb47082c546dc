//! Reads a Roblox file of either form.

use std::path::Path;

use rbx_dom_weak::WeakDom;

const LARGEST_FILE: u64 = 128 << 20;
const MOST_UNPACKED: u64 = 512 << 20;
const MOST_INSTANCES: u64 = 1_000_000;
/// The XML reader goes a step down the stack for each item inside another.
const DEEPEST: usize = 200;
const HEADER: usize = 32;

/// The binary reader sets memory aside for whatever the file claims.
fn check_claims(bytes: &[u8]) -> Result<(), String> {
    let number = |at: usize| bytes.get(at..)?.first_chunk().map(|word| u64::from(u32::from_le_bytes(*word)));
    let cut_off = || "it is cut off".to_owned();
    if number(16).max(number(20)).ok_or_else(cut_off)? > MOST_INSTANCES {
        return Err(format!("it has more than {MOST_INSTANCES} instances"));
    }
    let (mut at, mut unpacked) = (HEADER, 0);
    while at < bytes.len() {
        let (packed, whole) = number(at + 4).zip(number(at + 8)).ok_or_else(cut_off)?;
        (at, unpacked) = (at + 16 + if packed == 0 { whole } else { packed } as usize, unpacked + whole);
    }
    match (at == bytes.len(), unpacked <= MOST_UNPACKED) {
        (false, _) => Err(cut_off()),
        (_, false) => Err(format!("it unpacks to more than {} MB", MOST_UNPACKED >> 20)),
        _ => Ok(()),
    }
}

fn check_depth(bytes: &[u8]) -> Result<(), String> {
    let mut depth = 0_usize;
    for tag in bytes.split(|&byte| byte == b'<') {
        depth = (depth + usize::from(tag.starts_with(b"Item"))).saturating_sub(tag.starts_with(b"/Item").into());
        if depth > DEEPEST {
            return Err(format!("it nests instances more than {DEEPEST} deep"));
        }
    }
    Ok(())
}

pub fn open(path: &Path) -> Result<WeakDom, String> {
    let about = path.metadata().map_err(|why| why.to_string())?;
    if !about.is_file() || about.len() > LARGEST_FILE {
        return Err(format!("it is not a file of at most {} MB", LARGEST_FILE >> 20));
    }
    let bytes = std::fs::read(path).map_err(|why| why.to_string())?;
    let is_binary = bytes.starts_with(b"<roblox!");
    if is_binary { check_claims(&bytes) } else { check_depth(&bytes) }?;
    let read = || {
        if is_binary {
            rbx_binary::from_reader(&*bytes).map_err(|why| why.to_string())
        } else {
            rbx_xml::from_reader_default(&*bytes).map_err(|why| why.to_string())
        }
    };
    // The readers panic over some kinds of damage. Their message would only confuse.
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| ()));
    let outcome = std::panic::catch_unwind(read);
    std::panic::set_hook(hook);
    outcome
        .unwrap_or_else(|_| Err("its parts do not agree".into()))
        .map_err(|why| format!("it is not a sound Roblox file ({why})"))
}
