//! A server's identity, kept beside its saved data so that its invitations outlast a restart.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::{Deserialize, Serialize};
use skidpad_net::Identity;

use super::Kept;
use crate::Failure;

const FILE: &str = "server-identity.json";
const VERSION: u32 = 1;

/// Both in Base64.
#[derive(Default, Serialize, Deserialize)]
struct Stored {
    certificate: String,
    key: String,
}

impl Stored {
    fn decode(&self) -> Result<Identity, Failure> {
        let identity = Identity {
            certificate: BASE64_STANDARD.decode(&self.certificate)?,
            key: BASE64_STANDARD.decode(&self.key)?,
        };
        identity.check().map(|()| identity)
    }
}

/// A place that keeps no data gets a new one each time.
pub fn identity_beside(store: Option<&Path>) -> Result<Identity, Failure> {
    let Some(file) = store.map(|store| store.with_file_name(FILE)) else { return Identity::generate() };
    let (kept, stored) = Kept::open::<Stored>(&file, VERSION);
    if !stored.key.is_empty() {
        let damage = |why| format!("{} is damaged ({why}); remove it, and send out new invitations", file.display());
        return Ok(stored.decode().map_err(damage)?);
    }
    let identity = Identity::generate()?;
    kept.save(&Stored {
        certificate: BASE64_STANDARD.encode(&identity.certificate),
        key: BASE64_STANDARD.encode(&identity.key),
    });
    Ok(identity)
}
