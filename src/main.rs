fn main() -> std::process::ExitCode {
    skidpad_app::main(skidpad_app::Builtin {
        modules: skidpad::modules(),
        templates: skidpad::templates(),
        examples: skidpad::examples(),
    })
}
