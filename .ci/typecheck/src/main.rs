//! `typecheck DEFINITIONS FILE...` checks Luau files in strict mode, and fails on any diagnostic.
//!
//! The analyser sees one file at a time, so each `local Name = require(...)` line is replaced by the module
//! itself, folded into that one line to keep the line numbers.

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

/// A module as one line that declares `name`, and its exported types as `name_Type`.
fn folded(name: &str, code: &str) -> String {
    let exported: Vec<_> =
        code.lines().filter_map(|line| line.strip_prefix("export type ")?.split([' ', '<']).next()).collect();
    let (mut types, mut body, mut is_in_type) = (String::new(), String::new(), false);
    for line in code.lines() {
        is_in_type |= line.starts_with("export type ");
        let bare = line.split("--").next().unwrap_or_default().trim_start_matches("export ");
        *if is_in_type { &mut types } else { &mut body } += &format!("{bare} ");
        is_in_type &= line.ends_with('{') || line.starts_with('\t');
    }
    let aliases: String = exported.iter().map(|ty| format!("type {name}_{ty} = {ty} ")).collect();
    format!("{types}{aliases}local {name} = (function() {body} end)();")
}

fn with_modules(file: &Path) -> Outcome<String> {
    let mut code = read_to_string(file)?;
    for line in code.clone().lines() {
        let Some((name, rest)) = line.strip_prefix("local ").and_then(|line| line.split_once(" = require(\"")) else {
            continue;
        };
        let module = with_modules(&module_file(file, rest.trim_end_matches("\")"))?)?;
        code = code.replace(&format!(": {name}."), &format!(": {name}_")).replace(line, &folded(name, &module));
    }
    Ok(code)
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
