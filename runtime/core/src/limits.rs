/// What a place may use before it is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// Seconds that code may run without yielding.
    pub script_seconds: f64,
    /// Megabytes of Luau memory.
    pub memory_mb: usize,
    pub instances: usize,
    pub tree_depth: usize,
    /// How deep signals may fire from inside handlers.
    pub signal_depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { script_seconds: 2.0, memory_mb: 1024, instances: 1_000_000, tree_depth: 256, signal_depth: 32 }
    }
}
