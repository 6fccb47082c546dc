//! Which file a `require` string or a `source` names. Paths are relative to the place, with `/`.

use skidpad_core::did_you_mean;

/// The folder that the program's built-in modules appear in.
pub const BUNDLED: &str = "@skidpad";
/// The folders that have an alias, and are mirrored in the tree.
pub const SIDES: [&str; 3] = ["server", "client", "shared"];
const ENDINGS: [&str; 2] = [".luau", ".lua"];

/// The files of a place, and the bundled ones.
pub trait Files {
    /// A file's text. The error says why not, without naming the file.
    fn read(&self, path: &str) -> Result<String, String>;
    fn bytes(&self, path: &str) -> Result<Vec<u8>, String>;
    fn exists(&self, path: &str) -> bool;
    /// The scripts anywhere under `folder`, sorted.
    fn scripts_in(&self, folder: &str) -> Vec<String>;
}

pub fn is_script(path: &str) -> bool {
    stem(path).len() < path.len()
}

/// The path without `.luau` or `.lua`.
pub fn stem(path: &str) -> &str {
    ENDINGS.iter().find_map(|ending| path.strip_suffix(ending)).unwrap_or(path)
}

/// The path that stands for a file: `a/b` for both `a/b.luau` and `a/b/init.luau`.
pub fn module_path(file: &str) -> &str {
    stem(file).strip_suffix("/init").unwrap_or(stem(file))
}

/// The file that `path` stands for, with either ending or none, or as a folder with an `init` file.
pub fn find_script(files: &dyn Files, path: &str) -> Result<String, String> {
    if is_script(path) && files.exists(path) {
        return Ok(path.to_owned());
    }
    let base = stem(path);
    let candidates = ["", "/init"].into_iter().flat_map(|init| ENDINGS.map(|ending| format!("{base}{init}{ending}")));
    match candidates.filter(|candidate| files.exists(candidate)).collect::<Vec<_>>().as_slice() {
        [file] => Ok(file.clone()),
        [first, second, ..] => Err(format!("both {first} and {second} match; rename one")),
        [] => {
            let known: Vec<_> = SIDES.iter().chain([&BUNDLED]).flat_map(|folder| files.scripts_in(folder)).collect();
            let name = |path: &str| stem(path).rsplit('/').next().unwrap_or_default().to_owned();
            let alike = skidpad_core::nearest(&name(base), known.iter().map(|file| name(file)));
            let hint = did_you_mean(path, known.iter().filter(|file| Some(name(file)) == alike));
            Err(format!("there is no file {base}.luau{hint}"))
        }
    }
}

/// The file that `request` names, when the code in `caller` asks for it.
pub fn resolve(files: &dyn Files, caller: Option<&str>, request: &str) -> Result<String, String> {
    let request = request.replace('\\', "/");
    let (start, rest) = request.split_once('/').unwrap_or((&request, ""));
    let own = caller.map_or("", module_path);
    let alias = start.strip_prefix('@').map(str::to_lowercase);
    let (base, rest) = match (start, alias.as_deref()) {
        ("res:", _) => (String::new(), rest),
        ("." | "..", _) => (own.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned(), request.as_str()),
        (_, Some("self")) => (own.to_owned(), rest),
        (_, Some("skidpad")) => (BUNDLED.to_owned(), rest),
        (_, Some(side)) if SIDES.contains(&side) => (side.to_owned(), rest),
        (_, Some(name)) if let Some(path) = crate::aliases::find_alias(files, caller.unwrap_or_default(), name)? => {
            (path, rest)
        }
        _ => {
            let starts = "./, ../, @server/, @client/, @shared/, @self/, @skidpad/ or res://";
            return Err(format!("a path starts with {starts}, or with an alias from .luaurc"));
        }
    };
    find_script(files, &place_path(&format!("{base}/{rest}"))?)
}

/// A path from the place's folder, with or without `res://`, in its plain form.
pub fn place_path(path: &str) -> Result<String, String> {
    let mut steps = Vec::new();
    for step in path.trim_start_matches("res://").split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop().ok_or("the path leads outside the place")?),
            name => steps.push(name),
        }
    }
    Ok(steps.join("/"))
}

/// Like [`resolve`] for a `source` property, which may also be a plain path from the place's folder.
pub fn resolve_source(files: &dyn Files, source: &str) -> Result<String, String> {
    if source.starts_with(['@', '.']) || source.starts_with("res:") {
        resolve(files, None, source)
    } else {
        resolve(files, None, &format!("res://{source}"))
    }
}

/// The files that a client may have.
pub struct WithoutServer(pub std::rc::Rc<dyn Files>);

/// Whatever the case, since some file systems ignore it.
fn allowed(path: &str) -> Result<&str, String> {
    let is_servers = path.split('/').next().is_some_and(|folder| folder.eq_ignore_ascii_case("server"));
    if is_servers { Err("a client never gets the server's files; move it to shared/".into()) } else { Ok(path) }
}

impl Files for WithoutServer {
    fn read(&self, path: &str) -> Result<String, String> {
        self.0.read(allowed(path)?)
    }

    fn bytes(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.bytes(allowed(path)?)
    }

    /// So that asking for one gets the reason, and not a search for other spellings.
    fn exists(&self, path: &str) -> bool {
        self.0.exists(path)
    }

    fn scripts_in(&self, folder: &str) -> Vec<String> {
        allowed(folder).map(|folder| self.0.scripts_in(folder)).unwrap_or_default()
    }
}
