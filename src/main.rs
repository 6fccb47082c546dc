fn main() -> std::process::ExitCode {
    skidpad_app::main(skidpad_app::Builtin { modules: skidpad::modules(), welcome: skidpad::welcome_place() })
}
