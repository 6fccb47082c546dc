//! The manual's reference page, made from the class declarations and the builtins.

use skidpad_core::{Access, Class, Member, Property, Value};

use crate::definitions::{params, type_pack};
use crate::library::{Builtin, FUNCTIONS, LIBRARIES, VALUE_TYPES, testing};

const INTRODUCTION: &str = "# Reference

Every global, value type and class. This page is generated from the declarations in the source.
";
const HEADER: &str = "| Member | |\n|---|---|\n";

/// The text of `docs/reference.md`.
pub fn reference_page() -> String {
    let mut text = format!("{INTRODUCTION}\n## Globals\n\n{HEADER}");
    text.extend(FUNCTIONS.iter().map(|global| builtin("", global)));
    for library in LIBRARIES {
        text.extend(library.call.iter().map(|call| builtin("", call)));
        text.extend(library.members.iter().map(|member| builtin(&format!("{}.", library.name), member)));
    }
    text += &format!("\nUnder `skidpad test`:\n\n{HEADER}");
    text.extend(testing::FUNCTIONS.iter().map(|global| builtin("", global)));
    text += "\n## Values\n";
    for ty in VALUE_TYPES {
        text += &format!("\n### {}\n\n{HEADER}", ty.name);
        text.extend(ty.members.iter().map(|member| builtin("", member)));
    }
    text += "\n## Classes\n";
    text.extend(Class::ALL.iter().map(|&declared| class(declared)));
    text
}

fn row(code: &str, help: &str) -> String {
    format!("| `{}` | {help} |\n", code.trim_end_matches(" -> ()").replace('|', "\\|"))
}

fn builtin(prefix: &str, builtin: &Builtin) -> String {
    let separator = if builtin.is_callable() { "" } else { ": " };
    row(&format!("{prefix}{}{separator}{}", builtin.name, builtin.signature), builtin.help)
}

fn property(property: &Property) -> String {
    let default = match (&property.default, property.access) {
        (default, Access::Stored(_)) if !property.read_only && *default != Value::Nil && property.name != "name" => {
            format!(" = {default}")
        }
        _ => String::new(),
    };
    let access = if property.read_only { " Read-only." } else { "" };
    row(&format!("{}: {}{default}", property.name, property.ty.luau()), &format!("{}{access}", property.help))
}

fn class(class: Class) -> String {
    let info = class.info();
    let mut text = format!("\n### {}\n\n{}", class.name(), info.help);
    text.extend(
        class.parent().map(|parent| format!(" Extends [{}](#{}).", parent.name(), parent.name().to_lowercase())),
    );
    text.extend(info.own_defaults.iter().map(|(id, value)| format!(" Its `{}` starts as `{value}`.", id.name())));
    text += if info.creatable { "\n" } else { " `add` cannot make one.\n" };
    if !info.own_members.is_empty() {
        text += &format!("\n{HEADER}");
    }
    text.extend(info.own_members.iter().map(|member| match member {
        Member::Property(declared) => property(declared),
        Member::Method(method) => row(
            &format!("{}({}) -> {}", method.name, params(&method.params), type_pack(method.returns.iter().copied())),
            method.help,
        ),
        Member::Signal(signal) => row(&format!("{}: Signal({})", signal.name, params(&signal.params)), signal.help),
    }));
    text
}
