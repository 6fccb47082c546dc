//! The manual's reference page, made from the class declarations and the builtins.

use skidpad_core::roblox::{ALIASES, ENUMS, VIEWS, View};
use skidpad_core::{Access, Class, Member, Property, Value};

use crate::definitions::{params, type_pack};
use crate::library::{Builtin, FUNCTIONS, LIBRARIES, Library, OWN_VALUE_TYPES, VALUE_TYPES, testing};
use crate::roblox;

const INTRODUCTION: &str = "# Reference

Every global, value type and class. This page is generated from the declarations in the source.
";
const ROBLOX_INTRODUCTION: &str =
    "Every member above and below also answers to its name with a capital. See [Coming from Roblox](roblox.md).";
const HEADER: &str = "| Member | |\n|---|---|\n";

/// The text of `docs/reference.md`.
pub fn reference_page() -> String {
    let mut text = format!("{INTRODUCTION}\n## Globals\n\n{HEADER}");
    text += &globals(&FUNCTIONS, &LIBRARIES);
    text += &format!("\nUnder `skidpad test`:\n\n{HEADER}");
    text += &globals(&testing::FUNCTIONS, &[&crate::library::person::LIBRARY]);
    text += "\n## Values\n";
    text.extend(VALUE_TYPES[..OWN_VALUE_TYPES].iter().map(|ty| members(ty.name, ty.members)));
    text += "\n## Classes\n";
    text.extend(Class::ALL.iter().map(|&declared| class(declared)));
    text + &roblox_part()
}

fn globals(functions: &[Builtin], libraries: &[&Library]) -> String {
    let mut text: String = functions.iter().map(|global| builtin("", global)).collect();
    for library in libraries {
        text.extend(library.call.iter().map(|call| builtin("", call)));
        text.extend(library.members.iter().map(|member| builtin(&format!("{}.", library.name), member)));
    }
    text
}

fn members(title: &str, members: &[Builtin]) -> String {
    format!("\n### {title}\n\n{HEADER}{}", members.iter().map(|member| builtin("", member)).collect::<String>())
}

fn roblox_part() -> String {
    let mut text = format!("\n## Roblox's spelling\n\n{ROBLOX_INTRODUCTION}\n\n{HEADER}");
    text.extend(
        ALIASES.iter().map(|(class, name, member)| {
            row(&format!("{}.{name}", class.name()), &format!("Its `{}`.", member.name()))
        }),
    );
    text.extend(
        VIEWS.iter().filter(|view| !is_own(view)).map(|view| view_row(&format!("{}.", view.class.name()), view)),
    );
    let unused = skidpad_core::roblox::all_views()
        .skip(VIEWS.len())
        .map(|view| format!("`{}.{}`", view.class.name(), view.name));
    text +=
        &row("Others", &format!("These can be written, and change nothing: {}.", Vec::from_iter(unused).join(", ")));
    for (class, methods) in roblox::METHODS {
        text.extend(methods.iter().map(|method| builtin(&format!("{}:", class.name()), method)));
    }
    text += &format!("\n### Roblox's globals\n\n{HEADER}{}", globals(roblox::FUNCTIONS, &roblox::LIBRARIES));
    for family in &ENUMS {
        text += &row(
            &format!("Enum.{}", family.name),
            &family.items.iter().map(|(item, _)| *item).collect::<Vec<_>>().join(", "),
        );
    }
    for ty in VALUE_TYPES[..OWN_VALUE_TYPES].iter().filter(|ty| !roblox::members_of(ty.name).is_empty()) {
        text += &members(&format!("More of {}", ty.name), roblox::members_of(ty.name));
    }
    text.extend(VALUE_TYPES[OWN_VALUE_TYPES..].iter().map(|ty| members(ty.name, ty.members)));
    text
}

/// Whether it is Skidpad's, and not only Roblox's.
fn is_own(view: &View) -> bool {
    view.name.starts_with(char::is_lowercase)
}

fn view_row(prefix: &str, view: &View) -> String {
    let access = if view.set.is_none() { " Read-only." } else { "" };
    row(&format!("{prefix}{}: {}", view.name, view.ty.luau()), &format!("{}{access}", view.help))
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
    text.extend(VIEWS.iter().filter(|view| view.class == class && is_own(view)).map(|view| view_row("", view)));
    text
}
