//! `typecheck DEFINITIONS FILE...` checks Luau files in strict mode, and fails on any diagnostic.
//!
//! The analyser sees one file at a time, so the modules that a file requires are put before it, folded into its second
//! line to keep the line numbers.

use std::error::Error;
use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use luau_analyze::{Checker, Diagnostic};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn module_file(requirer: &Path, request: &str) -> Outcome<PathBuf> {
    let (alias, name) = request.split_once('/').ok_or("a require without a folder")?;
    let folder = match alias {
        "@skidpad" => PathBuf::from("scripts"),
        _ => {
            let side = alias.trim_start_matches('@');
            requirer
                .ancestors()
                .map(|folder| folder.join(side))
                .find(|folder| folder.is_dir())
                .ok_or("no such folder")?
        }
    };
    Ok(folder.join(name).with_extension("luau"))
}

/// `code` with each whole `old` that is not a field or a string's start replaced.
fn renamed(code: &str, old: &str, new: &str) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut result, mut from) = (String::new(), 0);
    for (at, _) in code.match_indices(old) {
        let is_inside = code[..at].ends_with(|letter| is_word(letter) || letter == '"')
            || (code[..at].ends_with('.') && !code[..at].ends_with(".."));
        if !is_inside && !code[at + old.len()..].starts_with(is_word) {
            result += &format!("{}{new}", &code[from..at]);
            from = at + old.len();
        }
    }
    result + &code[from..]
}

/// The modules that a file needs, each after those that it needs in turn.
#[derive(Default)]
struct Modules {
    /// Each one's file, and the names of its types. The module at index 3 is `M3`, and its type `Car` is `M3_Car`.
    known: Vec<(PathBuf, Vec<String>)>,
    /// All of them, on one line.
    code: String,
}

impl Modules {
    fn add(&mut self, file: PathBuf) -> Outcome<usize> {
        if let Some(index) = self.known.iter().position(|(known, _)| *known == file) {
            return Ok(index);
        }
        let mut code = self.resolve(&file)?;
        let declared = |line: &str| {
            Some(line.trim_start_matches("export ").strip_prefix("type ")?.split([' ', '<']).next()?.to_owned())
        };
        let (index, names) = (self.known.len(), Vec::from_iter(code.lines().filter_map(declared)));
        for name in &names {
            code = renamed(&code, name, &format!("M{index}_{name}"));
        }
        let (mut types, mut body, mut is_in_type) = (String::new(), String::new(), false);
        for line in code.lines() {
            is_in_type |= declared(line).is_some();
            let bare = line.split("--").next().unwrap_or_default().trim_start_matches("export ");
            *if is_in_type { &mut types } else { &mut body } += &format!("{bare} ");
            is_in_type &= line.ends_with(['{', '=', '(']) || line.starts_with('\t') || line.is_empty();
        }
        self.code += &format!("{types}local M{index} = (function() {body} end)(); ");
        self.known.push((file, names));
        Ok(index)
    }

    /// A file's code, with the modules' own names in place of its requires and of their types.
    fn resolve(&mut self, file: &Path) -> Outcome<String> {
        let mut code = read_to_string(file)?;
        for line in code.clone().lines() {
            let Some((name, rest)) = line.strip_prefix("local ").and_then(|line| line.split_once(" = require(\""))
            else {
                continue;
            };
            let index = self.add(module_file(file, rest.trim_end_matches("\")"))?.canonicalize()?)?;
            for own in &self.known[index].1 {
                code = renamed(&code, &format!("{name}.{own}"), &format!("M{index}_{own}"));
            }
            // A module that is only there for its types is still used.
            code = code.replace(line, &format!("local {name} = M{index}; local _ = {name};"));
        }
        Ok(code)
    }
}

fn with_modules(file: &Path) -> Outcome<String> {
    let mut modules = Modules::default();
    let code = modules.resolve(file)?;
    Ok(code.replacen('\n', &format!("\n{}", modules.code), 1))
}

fn main() -> Outcome<ExitCode> {
    let mut paths = std::env::args().skip(1).map(PathBuf::from);
    let mut checker = Checker::new()?;
    checker.add_definitions(&read_to_string(paths.next().ok_or("usage: typecheck DEFINITIONS FILE...")?)?)?;
    if checker.check("local part: Part = world:add('Part') part.size = 3")?.is_ok() {
        return Err("a wrong type was accepted, so the definitions are not in effect".into());
    }
    let (mut files, mut faults) = (0, 0);
    for path in paths {
        files += 1;
        let code = with_modules(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        if !code.starts_with("--!strict\n") {
            faults += 1;
            println!("{}:1: the file does not start with --!strict", path.display());
        }
        // Folding a module into one line is this program's doing.
        let is_real = |diagnostic: &Diagnostic| !diagnostic.message.starts_with("A new statement is on the same line");
        for diagnostic in checker.check(&code)?.diagnostics.into_iter().filter(is_real) {
            faults += 1;
            println!("{}:{}: {}", path.display(), diagnostic.line + 1, diagnostic.message);
        }
    }
    println!("type-checked {files} files: {faults} faults");
    Ok(if faults == 0 && files > 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
