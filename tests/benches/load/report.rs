//! Figures, their targets, and the median of several rounds.

use std::time::Duration;

pub struct Figure {
    what: String,
    value: f64,
    target: Option<Target>,
}

#[derive(Clone, Copy)]
enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub fn figure(what: impl Into<String>, value: f64) -> Figure {
    Figure { what: what.into(), value, target: None }
}

impl Figure {
    pub fn at_least(self, least: f64) -> Figure {
        Figure { target: Some(Target::AtLeast(least)), ..self }
    }

    pub fn at_most(self, most: f64) -> Figure {
        Figure { target: Some(Target::AtMost(most)), ..self }
    }
}

pub fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

pub fn percentile(times: &mut [Duration], percent: usize) -> Duration {
    times.sort_unstable();
    times[(times.len() - 1) * percent / 100]
}

pub fn print(case: &str, rounds: &[Vec<Figure>], with_figures: bool) {
    println!("\n{case}: every reply was right");
    for (row, Figure { what, target, .. }) in rounds[0].iter().enumerate().filter(|_| with_figures) {
        let mut values: Vec<_> = rounds.iter().map(|round| round[row].value).collect();
        values.sort_by(f64::total_cmp);
        let median = values[values.len() / 2];
        let verdict = |holds| if holds { "met" } else { "MISSED" };
        let target = match *target {
            Some(Target::AtLeast(least)) => format!("at least {least}: {}", verdict(median >= least)),
            Some(Target::AtMost(most)) => format!("at most {most}: {}", verdict(median <= most)),
            None => String::new(),
        };
        let spread = format!("({:.2} to {:.2})", values[0], values[values.len() - 1]);
        println!("  {what:<52}{median:>11.2}  {spread:<26}{target}");
    }
}
