//! Whole-number formulas such as `43 + con * 7`, `2d6 + 1` or `random(max(1, wc / 3))`. Division rounds down.

const MAX_BYTES: usize = 400;
const MAX_DICE: u32 = 100;

/// What a formula is worked out against.
pub trait Figures {
    fn figure(&self, name: &str) -> i64;
    /// A whole number from 0 to `below - 1`, or 0.
    fn random(&self, below: i64) -> i64;
}

/// Named figures with no chance in them: every roll is 0.
impl Figures for std::collections::BTreeMap<String, i64> {
    fn figure(&self, name: &str) -> i64 {
        self.get(name).copied().unwrap_or(0)
    }

    fn random(&self, _: i64) -> i64 {
        0
    }
}

#[derive(Clone, Debug)]
pub struct Formula {
    source: Box<str>,
    root: Node,
}

#[derive(Clone, Debug)]
enum Node {
    Number(i64),
    Figure(Box<str>),
    Random(Box<Node>),
    Dice { count: u32, sides: i64 },
    Apply(Operation, Box<[Node; 2]>),
}

type Operation = fn(i64, i64) -> i64;

const SUMS: &[(char, Operation)] = &[('+', i64::saturating_add), ('-', i64::saturating_sub)];
const PRODUCTS: &[(char, Operation)] = &[('*', i64::saturating_mul), ('/', divide)];

fn divide(left: i64, right: i64) -> i64 {
    let flip = right.signum();
    left.saturating_mul(flip).checked_div_euclid(right.saturating_abs()).unwrap_or(0)
}

impl Formula {
    pub fn parse(source: &str) -> Result<Formula, String> {
        if source.len() > MAX_BYTES {
            return Err(format!("a formula may be {MAX_BYTES} characters long at most"));
        }
        let mut reader = Reader { rest: source };
        let root = reader.sum().and_then(|root| match reader.rest.trim() {
            "" => Ok(root),
            rest if rest.is_ascii() => Err(format!("did not expect `{rest}`")),
            _ => Err(reader.missing("an operator")),
        });
        Ok(Formula {
            source: source.into(),
            root: root.map_err(|why| format!("in the formula `{source}`: {why}"))?,
        })
    }

    pub fn value(&self, figures: &dyn Figures) -> i64 {
        self.root.value(figures)
    }

    /// The names that it uses, with `random` among them if it rolls.
    pub fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        let mut open = vec![&self.root];
        while let Some(node) = open.pop() {
            match node {
                Node::Number(_) => {}
                Node::Figure(name) => names.push(&**name),
                Node::Dice { .. } => names.push("random"),
                Node::Random(below) => {
                    names.push("random");
                    open.push(below);
                }
                Node::Apply(_, sides) => open.extend(sides.iter()),
            }
        }
        names
    }
}

impl Default for Formula {
    fn default() -> Formula {
        Formula { source: "0".into(), root: Node::Number(0) }
    }
}

impl std::fmt::Display for Formula {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.source)
    }
}

super::from_string!(Formula, "a number or a formula", Formula::parse, or "integer");

impl Node {
    fn value(&self, figures: &dyn Figures) -> i64 {
        match self {
            Node::Number(number) => *number,
            Node::Figure(name) => figures.figure(name),
            Node::Random(below) => figures.random(below.value(figures)),
            Node::Dice { count, sides } => (0..*count).map(|_| 1 + figures.random(*sides)).sum(),
            Node::Apply(operation, sides) => operation(sides[0].value(figures), sides[1].value(figures)),
        }
    }
}

/// `2d6`, or `d6` for one.
fn dice(word: &str) -> Option<Result<Node, String>> {
    let (count, sides) = word.split_once(['d', 'D'])?;
    let count = if count.is_empty() { 1 } else { count.parse().ok()? };
    let sides = i64::from(sides.parse::<u32>().ok()?);
    Some(match (count, sides) {
        (1..=MAX_DICE, 1..) => Ok(Node::Dice { count, sides }),
        _ => Err(format!("a roll is of 1 to {MAX_DICE} dice, each with at least one side")),
    })
}

struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    fn take(&mut self, mark: char) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn sum_then(&mut self, mark: char) -> Result<Node, String> {
        let sum = self.sum()?;
        if self.take(mark) { Ok(sum) } else { Err(self.missing(&format!("a `{mark}`"))) }
    }

    /// Names what stands in its place, which may only look like an operator.
    fn missing(&self, wanted: &str) -> String {
        match self.rest.trim_start().chars().next() {
            Some(found) if !found.is_ascii() => {
                format!("`{found}` (U+{:04X}) cannot be in a formula", u32::from(found))
            }
            _ => format!("{wanted} is missing"),
        }
    }

    fn sum(&mut self) -> Result<Node, String> {
        self.chain(SUMS, |reader| reader.chain(PRODUCTS, Reader::term))
    }

    fn chain(
        &mut self,
        operations: &[(char, Operation)],
        operand: fn(&mut Self) -> Result<Node, String>,
    ) -> Result<Node, String> {
        let mut left = operand(self)?;
        while let Some(&(_, operation)) = operations.iter().find(|&&(mark, _)| self.take(mark)) {
            left = Node::Apply(operation, Box::new([left, operand(self)?]));
        }
        Ok(left)
    }

    fn term(&mut self) -> Result<Node, String> {
        if self.take('(') {
            return self.sum_then(')');
        }
        if self.take('-') {
            return Ok(Node::Apply(i64::saturating_sub, Box::new([Node::Number(0), self.term()?])));
        }
        let rest = self.rest.trim_start();
        let (word, rest) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len()));
        self.rest = rest;
        if word.is_empty() {
            return Err(self.missing("a number or a name"));
        }
        if let Some(dice) = dice(word) {
            return dice;
        }
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            let why = |_| match super::Span::parse(word) {
                Ok(time) => {
                    format!("`{word}` is not a whole number; write it in seconds, as {}", time.0 / 1000)
                }
                Err(_) => format!("`{word}` is not a whole number"),
            };
            return word.parse().map(Node::Number).map_err(why);
        }
        if !self.take('(') {
            return Ok(Node::Figure(word.to_lowercase().into()));
        }
        let operation: Operation = match word {
            "random" => return Ok(Node::Random(Box::new(self.sum_then(')')?))),
            "min" => i64::min,
            "max" => i64::max,
            _ => return Err(format!("there is no function `{word}`, only random, min and max")),
        };
        Ok(Node::Apply(operation, Box::new([self.sum_then(',')?, self.sum_then(')')?])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Tens;

    impl Figures for Tens {
        fn figure(&self, _: &str) -> i64 {
            10
        }

        fn random(&self, below: i64) -> i64 {
            below - 1
        }
    }

    #[test]
    fn a_word_processors_dash_is_named() {
        for source in ["4 – 1", "(4 – 1)", "4 + –1"] {
            assert!(Formula::parse(source).unwrap_err().contains("`–` (U+2013)"), "{source}");
        }
    }

    #[test]
    fn works_out_whole_numbers() {
        for (source, value) in [
            ("43 + con * 7", 113),
            ("2 * (wis + 1) - 4 - 1", 17),
            ("-7 / 2", -4),
            ("7 / -2", -4),
            ("7 / 0", 0),
            ("2d6+1", 13),
            ("D20 - dex", 10),
            ("random(max(1, min(wc, 4)))", 3),
            ("9223372036854775807 * 2", i64::MAX),
        ] {
            assert_eq!(Formula::parse(source).unwrap().value(&Tens), value, "{source}");
        }
    }

    #[test]
    fn says_what_is_wrong() {
        for (source, why) in [
            ("1 +", "missing"),
            ("(1", "`)`"),
            ("2x6", "whole"),
            ("101d6", "100 dice"),
            ("2d0", "one side"),
            ("f(1)", "function"),
            ("1.5", ".5"),
        ] {
            assert!(Formula::parse(source).unwrap_err().contains(why), "{source}");
        }
    }
}
