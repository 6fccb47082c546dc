//! What has to hold before a place is given to someone who cannot fix it.

use full_moon::tokenizer::{Lexer, LexerResult, TokenType};
use skidpad_engine::{Files, Place, check_syntax, is_script, place_path, resolve};

/// The strings in a script that name a file, each with its line, and whether it is required.
fn literal_paths(code: &str) -> Vec<(usize, String, bool)> {
    let (LexerResult::Ok(mut tokens) | LexerResult::Recovered(mut tokens, _)) =
        Lexer::new(code, full_moon::LuaVersion::luau()).collect()
    else {
        return Vec::new();
    };
    tokens.retain(|token| !token.token_type().is_trivia());
    tokens.sort_by_key(|token| token.start_position().bytes());
    let text =
        |index: Option<usize>| index.and_then(|index| tokens.get(index)).map(ToString::to_string).unwrap_or_default();
    let path = |(index, token): (usize, &full_moon::tokenizer::Token)| {
        let TokenType::StringLiteral { literal, .. } = token.token_type() else { return None };
        let before = [1, 2].map(|back| text(index.checked_sub(back)));
        let is_required = before[0] == "require" || before == ["(", "require"];
        let is_source = before == ["=", "source"];
        // The start of a longer path, or a pattern for one, says nothing.
        let is_whole = text(Some(index + 1)) != ".." && !literal.contains('%') && !literal.ends_with('/');
        let is_path = is_required || literal.starts_with("res://") || (is_source && literal.starts_with('@'));
        (is_whole && is_path).then(|| (token.start_position().line(), literal.to_string(), is_required))
    };
    tokens.iter().enumerate().filter_map(path).collect()
}

fn scene_paths(text: &str) -> Vec<(usize, String, bool)> {
    let lines = text.lines().zip(1..);
    let strings = lines.flat_map(|(line, number)| line.split('"').map(move |piece| (number, piece)));
    strings
        .filter(|(_, piece)| piece.starts_with("res://") && !piece.contains('\\'))
        .map(|(line, path)| (line, path.to_owned(), false))
        .collect()
}

/// `files` are those that go into the game. Returns whether any script needs the aliases of a `.luaurc`.
pub fn check(place: &Place, files: &[String]) -> Result<bool, String> {
    let (mut faults, mut uses_aliases) = (Vec::new(), false);
    place.scene().map_err(|why| why.to_string())?;
    let is_given = |path: &str| path.starts_with('@') || files.iter().any(|file| file == path);
    for file in files.iter().filter(|file| is_script(file) || file.ends_with(".scene")) {
        let text = place.files.read(file).map_err(|why| format!("{file}: {why}"))?;
        faults.extend(is_script(file).then(|| check_syntax(file, &text).err()).flatten());
        for (line, path, is_required) in if is_script(file) { literal_paths(&text) } else { scene_paths(&text) } {
            let files: &dyn Files = &*place.files;
            let found = match place_path(&path) {
                Ok(own) if !is_required && files.exists(&own) => Ok(own),
                _ => resolve(files, Some(file), &path)
                    .map_err(|why| if is_required { why } else { "there is no such file".into() }),
            };
            let alias = path.strip_prefix('@').and_then(|rest| rest.split('/').next()).map(str::to_lowercase);
            uses_aliases |=
                alias.is_some_and(|own| !["self", "skidpad", "server", "client", "shared"].contains(&&*own));
            match found {
                Ok(found) if is_given(&found) => {}
                // That also catches another letter case, on a disk that ignores it.
                Ok(found) => faults.push(format!("{file}:{line}: {found} is not among the files that are exported")),
                Err(why) => faults.push(format!("{file}:{line}: {path}: {why}")),
            }
        }
    }
    if faults.is_empty() { Ok(uses_aliases) } else { Err(faults.join("\n")) }
}
