//! A length of time.

use std::fmt;

/// Milliseconds, written like `"90s"`, `"10m"` or `"1h 30m"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(pub u64);

impl Span {
    pub const LONGEST: Span = Span(365 * 24 * 3_600_000);
    /// Anything that repeats faster than this would keep the world busy.
    pub const SHORTEST: Span = Span(100);

    pub fn parse(text: &str) -> Result<Span, String> {
        let span = humantime::parse_duration(text).map_err(|_| {
            format!("`{text}` is not a length of time such as \"500ms\", \"90s\", \"10m\" or \"2h\"")
        })?;
        let millis = u64::try_from(span.as_millis()).ok().filter(|&millis| millis <= Span::LONGEST.0);
        millis.map(Span).ok_or_else(|| format!("`{text}` is longer than a year"))
    }
}

super::from_string!(Span, "a length of time such as \"90s\"", |text| match Span::parse(text)? {
    span if span.0 < Span::SHORTEST.0 => Err(format!("`{text}` is shorter than {}ms", Span::SHORTEST.0)),
    span => Ok(span),
});

/// In words, rounded up to the second: "1 hour 6 minutes 40 seconds".
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.0.div_ceil(1000);
        let units = [
            (total / 86_400, "day"),
            (total / 3600 % 24, "hour"),
            (total / 60 % 60, "minute"),
            (total % 60, "second"),
        ];
        let shown = units.iter().filter(|&&(count, unit)| count > 0 || (total == 0 && unit == "second"));
        let words: Vec<_> = shown
            .map(|(count, unit)| format!("{count} {unit}{}", if *count == 1 { "" } else { "s" }))
            .collect();
        f.write_str(&words.join(" "))
    }
}
