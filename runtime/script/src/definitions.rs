//! The Luau definitions file, made from the class declarations and the builtins.

use skidpad_core::{Class, Member, Param, Type};

use crate::library::{Builtin, FUNCTIONS, LIBRARIES, Library, VALUE_TYPES, ValueType, testing};

/// What the VM does for vectors by itself.
const VECTOR_OPERATORS: &str = "\
\tfunction __add(self, other: Vector3): Vector3
\tfunction __sub(self, other: Vector3): Vector3
\tfunction __mul(self, other: Vector3 | number): Vector3
\tfunction __div(self, other: Vector3 | number): Vector3
\tfunction __unm(self): Vector3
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
    text.extend(LIBRARIES.iter().filter(|library| library.name != "os").map(|declared| library(declared)));
    text += "\n";
    for global in FUNCTIONS.iter().chain(&testing::FUNCTIONS) {
        text += &format!("--- {}\ndeclare {}: {}\n", global.help, global.name, global.signature);
    }
    text + "--- The instance whose code this is.\ndeclare script: Script\n"
}

pub fn params(params: &[Param]) -> String {
    params.iter().map(|param| format!("{}: {}", param.name, param.ty.luau())).collect::<Vec<_>>().join(", ")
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
    format!("\tfunction {name}{params}): {returns}\n")
}

fn value_type(ty: &ValueType) -> String {
    // Declared classes cannot be generic, so a signal is a table type.
    if ty.name == "Signal" {
        let line = |member: &Builtin| {
            format!("\t--- {}\n\t{}: {},\n", member.help, member.name, with_self("self: any", member.signature))
        };
        return format!(
            "\nexport type Signal<T... = ...any> = {{\n{}}}\n",
            ty.members.iter().map(line).collect::<String>()
        );
    }
    let mut text = format!("\ndeclare extern type {} with\n", ty.name);
    for member in ty.members {
        text += &format!("\t--- {}\n", member.help);
        text += &if member.is_callable() {
            method(member.name, member.signature)
        } else {
            format!("\t{}: {}\n", member.name, member.signature)
        };
    }
    for operator in ty.metamethods.iter().filter(|operator| !["__eq", "__tostring"].contains(&operator.name)) {
        text.extend(operator.signature.split("; ").map(|signature| method(operator.name, signature)));
    }
    text + if ty.name == "Vector3" { VECTOR_OPERATORS } else { "" } + "end\n"
}

fn class(class: Class) -> String {
    let extends = class.parent().map(|parent| format!(" extends {}", parent.name())).unwrap_or_default();
    let mut text = format!("\n--- {}\ndeclare extern type {}{extends} with\n", class.info().help, class.name());
    for member in &class.info().own_members {
        let (help, line) = match member {
            Member::Property(property) => (property.help, format!("\t{}: {}\n", property.name, property.ty.luau())),
            Member::Signal(signal) => (
                signal.help,
                format!("\t{}: Signal<{}>\n", signal.name, type_pack(signal.params.iter().map(|param| param.ty))),
            ),
            Member::Method(declared) => {
                let (params, returns) = (params(&declared.params), type_pack(declared.returns.iter().copied()));
                let separator = if params.is_empty() { "" } else { ", " };
                (declared.help, format!("\tfunction {}(self{separator}{params}): {returns}\n", declared.name))
            }
        };
        text += &format!("\t--- {help}\n{line}");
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
    match &library.call {
        Some(call) => format!("\n--- {}\ndeclare {}: ({}) & {{\n{fields}}}\n", call.help, library.name, call.signature),
        None => format!("\ndeclare {}: {{\n{fields}}}\n", library.name),
    }
}
