//! `skidpad new` and `skidpad types`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use skidpad_core::did_you_mean;
use skidpad_engine::{Files, MemoryFiles, Place};

use super::Builtin;
use crate::Failure;
use crate::session::write_error;

const DEFINITIONS: &str = ".skidpad/skidpad.d.luau";
/// For luau-lsp and git. They are the user's once written.
const SETTINGS: [(&str, &str); 3] = [
    (".luaurc", include_str!("scaffold/luaurc.json")),
    (".vscode/settings.json", include_str!("scaffold/vscode.json")),
    (".gitignore", ".skidpad/\nsaves/\n"),
];
const CONTROLLERS: [&str; 8] = ["Racer", "Car", "Boat", "Plane", "Aircraft", "Helicopter", "Bike", "Tank"];

pub fn new(builtin: &Builtin, folder: &Path, from: &str) -> Result<(), Failure> {
    new_place(builtin, folder, from)?;
    let name = folder.display().to_string();
    let quote = if name.contains(' ') { "\"" } else { "" };
    write_error(format_args!("Made {name}. Play it with: skidpad run {quote}{name}{quote}"));
    Ok(())
}

pub fn types(builtin: &Builtin, place: &Path) -> Result<(), Failure> {
    let place = Place::open(place, builtin.modules.clone())?;
    let written = write_types(builtin, place.folder().ok_or("the place has no folder")?)?;
    write_error(format_args!("Wrote {}", written.display()));
    Ok(())
}

/// An example's files, with its own copies of the controllers that it uses, so that tuning can be saved.
pub fn example(builtin: &Builtin, name: &str) -> Result<MemoryFiles, Failure> {
    let mut files = BTreeMap::new();
    for (path, bytes) in
        builtin.examples.iter().filter_map(|(path, bytes)| Some((path.strip_prefix(name)?.strip_prefix('/')?, bytes)))
    {
        let mut bytes = bytes.to_vec();
        for (file, template) in
            builtin.templates.iter().filter(|(file, _)| CONTROLLERS.contains(&file.trim_end_matches(".luau")))
        {
            let (bundled, own) =
                (format!("\"@skidpad/{}\"", file.trim_end_matches(".luau")), format!("shared/scripts/{file}"));
            if let Some(code) = str::from_utf8(&bytes).ok().filter(|code| code.contains(&bundled)) {
                bytes = code.replace(&bundled, &format!("\"res://{own}\"")).into();
                files.insert(own, template.to_vec());
            }
        }
        files.insert(path.to_owned(), bytes);
    }
    if files.is_empty() {
        let names =
            Vec::from_iter(BTreeSet::from_iter(builtin.examples.iter().filter_map(|(path, _)| path.split('/').next())));
        return Err(
            format!("there is no example \"{name}\", only {}{}", names.join(", "), did_you_mean(name, &names)).into()
        );
    }
    Ok(files.into_iter().collect())
}

fn write(folder: &Path, file: &str, bytes: &[u8]) -> Result<(), Failure> {
    let path = folder.join(file);
    let written = std::fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| std::fs::write(&path, bytes));
    written.map_err(|why| format!("cannot write {}: {why}", path.display()).into())
}

pub fn new_place(builtin: &Builtin, folder: &Path, from: &str) -> Result<(), Failure> {
    let files = example(builtin, from)?;
    let is_users = |entry: std::io::Result<std::fs::DirEntry>| entry.is_ok_and(|entry| entry.file_name() != ".git");
    if folder.is_file() || folder.read_dir().is_ok_and(|mut entries| entries.any(is_users)) {
        return Err(
            format!("{} is there already and is not an empty folder; give another name", folder.display()).into()
        );
    }
    // Without the example's name, so that the place goes by its folder's.
    let renamed = |text: &[u8]| {
        Vec::from_iter(text.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"name ="))).concat()
    };
    files.iter().try_for_each(|(file, bytes)| {
        write(folder, file, &if file == "place.toml" { renamed(bytes) } else { bytes.to_vec() })
    })?;
    write_types(builtin, folder).map(drop)
}

/// Writes the definitions, copies of the bundled modules, and any settings that are missing. Returns the first's path.
fn write_types(builtin: &Builtin, folder: &Path) -> Result<std::path::PathBuf, Failure> {
    write(folder, DEFINITIONS, skidpad_engine::definitions().as_bytes())?;
    builtin
        .modules
        .iter()
        .filter(|(file, _)| !builtin.templates.exists(file))
        .try_for_each(|(file, bytes)| write(folder, &format!(".skidpad/modules/{file}"), bytes))?;
    let mut missing = SETTINGS.into_iter().filter(|(file, _)| !folder.join(file).exists());
    missing.try_for_each(|(file, text)| write(folder, file, text.as_bytes())).map(|()| folder.join(DEFINITIONS))
}
