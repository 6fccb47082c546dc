//! Reading the values of flags.

/// Numbers of a sensible size, between colons.
pub fn numbers(text: &str) -> Option<Vec<f64>> {
    text.split(':').map(|number| number.trim().parse().ok().filter(|number: &f64| number.abs() < 1e30)).collect()
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
        .ok_or("expected a number of seconds, 0 or more")
}

pub fn setting(text: &str) -> Result<(String, f64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, such as MAX_STEER=25")?;
    let value = value.trim().parse().ok().filter(|value: &f64| value.is_finite());
    Ok((name.trim().to_owned(), value.ok_or("expected a finite number after =")?))
}
