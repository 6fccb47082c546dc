//! `skidpad export`.

mod check;

use std::io::Write;
use std::path::{Path, PathBuf};

use skidpad_engine::Place;
use zip::write::SimpleFileOptions;

use super::game::{FOLDER, MARKER, MARKER_TEXT};
use crate::Failure;
use crate::session::write_error;

const LEFT_OUT: [&str; 2] = ["tests", "saves"];
const MOST_FILES: usize = 100_000;
const ALIASES: &str = ".luaurc";

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A place's folder
    pub place: PathBuf,
    /// A new folder, or a .zip file
    out: PathBuf,
    /// Another build of Skidpad to play it with, such as the one for Windows [default: this one]
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
}

/// A path in the export, what it holds, and whether it is the program.
type Entry = (String, Vec<u8>, bool);

/// Earlier exports that lie in the place are passed over.
fn list(root: &Path, folder: &str, files: &mut Vec<String>) -> Result<(), Failure> {
    for entry in root.join(folder).read_dir().map_err(|why| format!("cannot read {folder}: {why}"))? {
        let entry = entry?;
        let name =
            entry.file_name().into_string().map_err(|name| format!("the name {} is not UTF-8", name.display()))?;
        let (path, real) = (format!("{folder}{name}"), entry.path());
        let is_export = real.join(FOLDER).join(MARKER).exists() || name.to_lowercase().ends_with(".zip");
        if (name.starts_with('.') && name != ALIASES) || LEFT_OUT.contains(&&*path) || is_export {
            continue;
        } else if files.len() == MOST_FILES || path.len() > 1000 {
            return Err(format!("it has more than {MOST_FILES} files, or a link leads round in a circle").into());
        } else if real.is_dir() {
            list(root, &format!("{path}/"), files)?;
        } else {
            files.push(path);
        }
    }
    Ok(())
}

/// Marks a Windows program as one that needs no console. Returns whether it is for Windows.
fn hide_console(program: &mut [u8]) -> bool {
    const SUBSYSTEM: usize = 92;
    const WINDOWED: u8 = 2;
    let header = program
        .strip_prefix(b"MZ")
        .and_then(|rest| rest.get(58..)?.first_chunk())
        .map(|at| u32::from_le_bytes(*at) as usize);
    let header = header.and_then(|at| program.get_mut(at..)).filter(|header| header.starts_with(b"PE\0\0"));
    header.and_then(|header| header.get_mut(SUBSYSTEM)).map(|subsystem| *subsystem = WINDOWED).is_some()
}

fn program(place: &Place, player: &Path) -> Result<Entry, Failure> {
    let mut bytes = std::fs::read(player).map_err(|why| format!("cannot read {}: {why}", player.display()))?;
    let is_for_windows = hide_console(&mut bytes);
    if !is_for_windows
        && ![&b"\x7fELF"[..], b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"].iter().any(|start| bytes.starts_with(start))
    {
        return Err(format!("{} is not a program", player.display()).into());
    }
    Ok((format!("{}{}", super::game::plain_name(&place.name), if is_for_windows { ".exe" } else { "" }), bytes, true))
}

fn write_zip(path: &Path, top: &str, entries: &[Entry]) -> Result<(), Failure> {
    let mut zip = zip::ZipWriter::new(std::io::BufWriter::new(std::fs::File::create(path)?));
    for (name, bytes, is_program) in entries {
        let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated);
        zip.start_file(format!("{top}/{name}"), options.unix_permissions(if *is_program { 0o755 } else { 0o644 }))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.flush()?)
}

fn write_folder(root: &Path, entries: &[Entry]) -> Result<(), Failure> {
    for (name, bytes, is_program) in entries {
        let path = root.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(root))?;
        std::fs::write(&path, bytes)?;
        if *is_program {
            #[cfg(unix)]
            std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }
    Ok(())
}

pub fn export(place: &Place, args: &ExportArgs) -> Result<(), Failure> {
    place.expect_runnable()?;
    let (root, out) =
        (place.folder().filter(|_| args.place.is_dir()).ok_or("export takes a place's folder")?, &args.out);
    if out.is_file() || out.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(format!("{} is there already; give another name", out.display()).into());
    }
    let mut files = Vec::new();
    list(root, "", &mut files)?;
    files.sort_by_key(|file| file.to_lowercase());
    if let Some(pair) = files.windows(2).find(|pair| pair[0].to_lowercase() == pair[1].to_lowercase()) {
        return Err(format!("{} and {} would be one file on Windows and macOS; rename one", pair[0], pair[1]).into());
    }
    let uses_aliases = check::check(place, &files).map_err(|faults| format!("nothing was exported:\n{faults}"))?;
    let player = args.player.clone().map_or_else(std::env::current_exe, Ok)?;
    let mut entries = vec![program(place, &player)?, (format!("{FOLDER}/{MARKER}"), MARKER_TEXT.into(), false)];
    for file in files.iter().filter(|file| (uses_aliases || !file.ends_with(ALIASES)) && *file != MARKER) {
        entries.push((
            format!("{FOLDER}/{file}"),
            place.files.bytes(file).map_err(|why| format!("{file}: {why}"))?,
            false,
        ));
    }
    // It is made beside its goal and then renamed, so that half an export is never left.
    let write = || -> Result<(), Failure> {
        let beside = out.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        std::fs::create_dir_all(beside)?;
        let scratch = tempfile::tempdir_in(beside)?;
        let draft = scratch.path().join("draft");
        if out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            write_zip(&draft, entries[0].0.trim_end_matches(".exe"), &entries)?;
        } else {
            write_folder(&draft, &entries)?;
        }
        std::fs::remove_dir(out).ok();
        Ok(std::fs::rename(draft, out)?)
    };
    write().map_err(|why| format!("cannot write {}: {why}", out.display()))?;
    write_error(format_args!("Made {}. To play, start \"{}\" in it.", out.display(), entries[0].0));
    Ok(())
}
