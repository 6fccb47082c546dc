fn main() -> std::process::ExitCode {
    let builtin = skidpad_app::Builtin {
        modules: skidpad::modules(),
        templates: skidpad::templates(),
        examples: skidpad::examples(),
    };
    skidpad_app::main_with_manual(builtin, skidpad::manual())
}
