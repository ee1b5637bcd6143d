//! Which form a word takes after a number, by Unicode's rules for each language.

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};

/// Every category that a language has for whole numbers comes up by this one.
const SAMPLED_UP_TO: u64 = 200;

pub(super) struct Plurals {
    /// A language that Unicode does not list counts as English does.
    rules: Option<PluralRules>,
    /// In the order zero, one, two, few, many and other.
    categories: Vec<u8>,
}

const ONE: u8 = 1;
const OTHER: u8 = 5;

impl Plurals {
    pub fn of(code: &str) -> Plurals {
        let rules_of = |code: &str| {
            PluralRules::create(
                code.parse::<unic_langid::LanguageIdentifier>().ok()?,
                PluralRuleType::CARDINAL,
            )
            .ok()
        };
        let rules = rules_of(code).or_else(|| rules_of(code.split('-').next()?));
        let mut plurals = Plurals { rules, categories: Vec::new() };
        plurals.categories = (0..=SAMPLED_UP_TO).map(|count| plurals.category(count)).collect();
        plurals.categories.sort_unstable();
        plurals.categories.dedup();
        plurals
    }

    fn category(&self, count: u64) -> u8 {
        match self.rules.as_ref().and_then(|rules| rules.select(count).ok()) {
            Some(PluralCategory::ZERO) => 0,
            Some(PluralCategory::ONE) => ONE,
            Some(PluralCategory::TWO) => 2,
            Some(PluralCategory::FEW) => 3,
            Some(PluralCategory::MANY) => 4,
            None if count == 1 => ONE,
            Some(PluralCategory::OTHER) | None => OTHER,
        }
    }

    /// Its place among all the language's forms.
    pub fn form(&self, count: i64) -> usize {
        let category = self.category(count.unsigned_abs());
        self.categories.partition_point(|&earlier| earlier < category)
    }

    /// Its place among the forms but the singular, or nothing for that one.
    pub fn plural(&self, count: i64) -> Option<usize> {
        let category = self.category(count.unsigned_abs());
        let earlier = self.categories.iter().filter(|&&other| other < category && other != ONE);
        (category != ONE).then(|| earlier.count())
    }
}

impl std::fmt::Debug for Plurals {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.categories.fmt(f)
    }
}
