#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| _ = skidpad_fuzz::scene(bytes));
