#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    skidpad_fuzz::heightmap(bytes);
});
