//! What Enter and Tab do to code. Ranges are in bytes.

use std::ops::Range;

fn line_start(code: &str, at: usize) -> usize {
    code[..at].rfind('\n').map_or(0, |end| end + 1)
}

fn opens_a_block(line: &str) -> bool {
    let line = line.split("--").next().unwrap_or_default().trim_end();
    let mut words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let last = words.next_back().unwrap_or_default();
    line.ends_with(['{', '('])
        || ["then", "do", "else", "repeat"].contains(&last)
        || (words.clone().any(|word| word == "function") && !words.chain([last]).any(|word| word == "end"))
}

/// Replaces the selection with a new line that is indented as the code calls for. Returns where the cursor goes.
pub fn break_line(code: &mut String, selection: Range<usize>) -> Range<usize> {
    let line = &code[line_start(code, selection.start)..selection.start];
    let inserted =
        format!("\n{}{}", &line[..line.len() - line.trim_start().len()], if opens_a_block(line) { "\t" } else { "" });
    code.replace_range(selection.clone(), &inserted);
    selection.start + inserted.len()..selection.start + inserted.len()
}

/// Moves each selected line one step in or out. Returns the selection, grown to whole lines.
pub fn shift_lines(code: &mut String, selection: Range<usize>, is_inwards: bool) -> Range<usize> {
    let rest = if code[selection.clone()].ends_with('\n') {
        0
    } else {
        code[selection.end..].split('\n').next().map_or(0, str::len)
    };
    let lines = line_start(code, selection.start)..selection.end + rest;
    let shift = |line: &str| match is_inwards {
        true if line.trim().is_empty() => line.to_owned(),
        true => format!("\t{line}"),
        false => ["\t", "    ", "  ", " "].iter().find_map(|step| line.strip_prefix(step)).unwrap_or(line).to_owned(),
    };
    let shifted = String::from_iter(code[lines.clone()].split_inclusive('\n').map(shift));
    code.replace_range(lines.clone(), &shifted);
    lines.start..lines.start + shifted.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_line_goes_in_only_after_the_start_of_a_block() {
        for (line, indent) in [
            ("\tif é then -- why", "\t\t"),
            ("  x = 1", "  "),
            ("f(function(a): number", "\t"),
            ("f(function() end)", ""),
            ("undo", ""),
        ] {
            let mut code = line.to_owned();
            assert_eq!(break_line(&mut code, line.len()..line.len()).end, code.len());
            assert_eq!(code, format!("{line}\n{indent}"));
        }
    }

    #[test]
    fn whole_lines_shift_and_come_back() {
        let mut code = "ab\n\ncd\nef".to_owned();
        let lines = shift_lines(&mut code, 1..5, true);
        assert_eq!(code, "\tab\n\n\tcd\nef");
        shift_lines(&mut code, lines, false);
        assert_eq!(code, "ab\n\ncd\nef");
    }
}
