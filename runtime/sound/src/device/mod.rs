//! Playing through the system's sound, on a thread of its own that keeps trying while there is none.

#[cfg(not(target_os = "linux"))]
mod portable;
#[cfg(target_os = "linux")]
mod pulse;

use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

#[cfg(not(target_os = "linux"))]
use portable::play;
#[cfg(target_os = "linux")]
use pulse::play;

use crate::{Mixer, Output, Soundscape};

const BETWEEN_TRIES: Duration = Duration::from_millis(500);

#[derive(Default)]
struct Link {
    /// Each connection has a new one, so nothing that was meant for a lost device is played late.
    mixer: Option<Mixer>,
    /// Why there is no sound, until that is taken.
    trouble: Option<String>,
}

pub struct Device(Arc<Mutex<Link>>);

/// The thread's side. It ends once the [`Device`] has gone.
struct Owner {
    link: Weak<Mutex<Link>>,
    has_complained: bool,
}

impl Owner {
    fn is_there(&self) -> bool {
        self.link.strong_count() > 0
    }

    fn change(&self, change: impl FnOnce(&mut Link)) {
        if let Some(Ok(mut link)) = self.link.upgrade().as_deref().map(Mutex::lock) {
            change(&mut link);
        }
    }

    fn connect(&mut self) -> Output {
        let (mixer, output) = Mixer::new();
        self.change(|link| link.mixer = Some(mixer));
        self.has_complained = false;
        output
    }
}

impl Device {
    pub fn open() -> Self {
        let link = Arc::<Mutex<Link>>::default();
        let mut owner = Owner { link: Arc::downgrade(&link), has_complained: false };
        let keep_playing = move || {
            while let Err(why) = play(&mut owner) {
                let is_news = !std::mem::replace(&mut owner.has_complained, true);
                owner.change(|link| {
                    (link.mixer, link.trouble) = (None, is_news.then(|| why.to_string()).or(link.trouble.take()))
                });
                std::thread::sleep(BETWEEN_TRIES);
                if !owner.is_there() {
                    return;
                }
            }
        };
        if let (Err(why), Ok(mut link)) =
            (std::thread::Builder::new().name("sound".into()).spawn(keep_playing), link.lock())
        {
            link.trouble = Some(why.to_string());
        }
        Self(link)
    }

    /// Returns why it is silent, once for each time that it comes to be.
    pub fn play(&mut self, scape: &Soundscape) -> Option<String> {
        let mut link = self.0.lock().ok()?;
        link.mixer.iter_mut().for_each(|mixer| mixer.play(scape));
        link.trouble.take()
    }
}
