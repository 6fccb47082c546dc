//! The Luau definitions file, made from the class declarations and the builtins.

use skidpad_core::roblox::{ENUMS, View};
use skidpad_core::{Class, Member, Param, Type};

use crate::atoms::{Entry, own_names, value_names};
use crate::library::{FUNCTIONS, Library, VALUE_TYPES, ValueType, libraries, testing};
use crate::roblox;

/// What the VM does for vectors by itself.
const VECTOR_OPERATORS: &str = "\
\tfunction __add(self, other: Vector3): Vector3
\tfunction __sub(self, other: Vector3): Vector3
\tfunction __mul(self, other: Vector3 | number): Vector3
\tfunction __div(self, other: Vector3 | number): Vector3
\tfunction __unm(self): Vector3
";

const ROBLOX_TYPES: &str = "
export type Color3 = Color
export type BasePart = Part
export type RBXScriptConnection = Connection
export type RBXScriptSignal<T... = ...any> = Signal<T...>
declare shared: { [any]: any }
";

/// Luau's own members of `math`. A definitions file can only replace the table, not add to it.
const MATH: [(&str, &str); 7] = [
    ("huge pi", "number"),
    (
        "abs acos asin atan ceil cos cosh deg exp floor log10 rad round sign sin sinh sqrt tan tanh",
        "(number) -> number",
    ),
    ("atan2 fmod ldexp pow", "(number, number) -> number"),
    ("clamp lerp", "(number, number, number) -> number"),
    ("log map max min noise", "(number, ...number) -> number"),
    ("frexp modf", "(number) -> (number, number)"),
    ("isfinite isinf isnan", "(number) -> boolean"),
];

/// The text of `skidpad.d.luau`.
pub fn definitions() -> String {
    let mut text = String::from("-- Skidpad's Luau API. Generated from the class declarations; edits will be lost.\n");
    text.extend(VALUE_TYPES.iter().map(|ty| value_type(ty)));
    text.extend(Class::ALL.iter().map(|&declared| class(declared)));
    text.extend(
        libraries().chain([&crate::library::person::LIBRARY]).filter(|library| library.name != "os").map(library),
    );
    text += ROBLOX_TYPES;
    for global in FUNCTIONS.iter().chain(&testing::FUNCTIONS).chain(roblox::FUNCTIONS) {
        text += &format!("--- {}\ndeclare {}: {}\n", global.help, global.name, global.signature);
    }
    text + "--- The instance whose code this is.\ndeclare script: Script\n"
}

pub fn params(params: &[Param]) -> String {
    params
        .iter()
        .map(|param| match param.ty.luau() {
            rest if rest.starts_with("...") => rest,
            ty => format!("{}: {ty}", param.name),
        })
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn type_pack(types: impl IntoIterator<Item = Type>) -> String {
    match types.into_iter().map(|ty| ty.luau()).collect::<Vec<_>>().as_slice() {
        [one] => one.clone(),
        many => format!("({})", many.join(", ")),
    }
}

fn with_self(receiver: &str, signature: &str) -> String {
    let separator = if signature.starts_with("()") { "" } else { ", " };
    format!("({receiver}{separator}{}", &signature[1..])
}

/// A class's method, from a signature that has no `self`.
fn method(name: &str, signature: &str) -> String {
    let signature = with_self("self", signature);
    let (params, returns) = signature.rsplit_once(") -> ").unwrap_or((&signature, "()"));
    // A declared function writes its variadic parameter as a parameter, not as a type.
    let params = params.replace(", ...", ", ...: ");
    format!("\tfunction {name}{params}): {returns}\n")
}

/// Only the name that a member is declared with carries its help.
fn help(name: &str, declared: &str, help: &str) -> String {
    if name == declared { format!("\t--- {help}\n") } else { String::new() }
}

fn value_type(ty: &ValueType) -> String {
    // Declared classes cannot be generic, so a signal is a table type.
    let names = value_names(ty);
    if ty.name == "Signal" {
        let lines = names.iter().map(|(name, member)| {
            format!("{}\t{name}: {},\n", help(name, member.name, member.help), with_self("self: any", member.signature))
        });
        return format!("\nexport type Signal<T... = ...any> = {{\n{}}}\n", lines.collect::<String>());
    }
    let mut text = String::new();
    if ty.name == "Enums" {
        let items = |items: &[(&str, u16)]| {
            items.iter().map(|(item, _)| format!("{item}: EnumItem")).collect::<Vec<_>>().join(", ")
        };
        text.extend(ENUMS.iter().map(|family| format!("\t{}: Enum & {{ {} }}\n", family.name, items(family.items))));
    }
    text.insert_str(0, &format!("\ndeclare extern type {} with\n", ty.name));
    for (name, member) in &names {
        text += &help(name, member.name, member.help);
        text += &if member.is_callable() {
            method(name, member.signature)
        } else {
            format!("\t{name}: {}\n", member.signature)
        };
    }
    for operator in
        ty.metamethods.iter().filter(|operator| !["__eq", "__tostring", "__newindex"].contains(&operator.name))
    {
        text.extend(operator.signature.split("; ").map(|signature| method(operator.name, signature)));
    }
    text + if ty.name == "Vector3" { VECTOR_OPERATORS } else { "" } + "end\n"
}

fn class(class: Class) -> String {
    let extends = class.parent().map(|parent| format!(" extends {}", parent.name())).unwrap_or_default();
    let mut text = format!("\n--- {}\ndeclare extern type {}{extends} with\n", class.info().help, class.name());
    for (name, entry) in own_names(class) {
        let field = |ty: String| format!("\t{name}: {ty}\n");
        let (declared, about, line) = match entry {
            Entry::Property(property) => (property.name, property.help, field(property.ty.luau())),
            Entry::EnumProperty(property, _) => (property.name, property.help, field("EnumItem | string".into())),
            Entry::View(View { name, help, ty, .. }) => (*name, *help, field(ty.luau())),
            Entry::Changed => ("", "", field("Signal<any>".into())),
            Entry::Builtin(builtin) => (builtin.name, builtin.help, method(&name, builtin.signature)),
            Entry::Method(declared) => {
                let signature =
                    format!("({}) -> {}", params(&declared.params), type_pack(declared.returns.iter().copied()));
                (declared.name, declared.help, method(&name, &signature))
            }
            Entry::Signal(id) => {
                let Member::Signal(signal) = id.member() else { continue };
                (
                    signal.name,
                    signal.help,
                    field(format!("Signal<{}>", type_pack(signal.params.iter().map(|param| param.ty)))),
                )
            }
        };
        text += &(help(&name, declared, about) + &line);
    }
    if class == Class::Game {
        text.extend(
            crate::SIDES.map(|side| format!("\t--- Mirrors the place's {side}/, if it has one.\n\t{side}: any\n")),
        );
    }
    text + "end\n"
}

fn library(library: &Library) -> String {
    let mut fields: String = library
        .members
        .iter()
        .map(|member| format!("\t--- {}\n\t{}: {},\n", member.help, member.name, member.signature))
        .collect();
    if library.name == "math" {
        fields
            .extend(MATH.iter().flat_map(|(names, ty)| names.split(' ').map(move |name| format!("\t{name}: {ty},\n"))));
    }
    if library.name == "debug" {
        fields += "\tinfo: (...any) -> ...any,\n\ttraceback: (...any) -> string,\n";
    }
    match &library.call {
        Some(call) => format!("\n--- {}\ndeclare {}: ({}) & {{\n{fields}}}\n", call.help, library.name, call.signature),
        None => format!("\ndeclare {}: {{\n{fields}}}\n", library.name),
    }
}
