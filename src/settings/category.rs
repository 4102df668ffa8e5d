//! Which games are ranked against each other, and what their table of scores is called.

use strum::VariantArray;

use super::{Deal, Preset, Scope, Setting, Setup};
use crate::game::{Goal, Mode, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Category {
    /// Each ranked setting that is not at its default, in order of name: `mode=sprint width=4`.
    /// Scores are filed under the key, so no preset or wording has any part in it.
    pub key: String,
    pub mode: Mode,
    /// The fewest words that tell these rules from others in the mode.
    details: Vec<Detail>,
}

/// One way in which a game differs from its mode's default, such as `width 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Detail {
    setting: Setting,
    words: String,
}

impl Category {
    /// The mode and its details: `sprint, classic, width 4`.
    pub fn title(&self) -> String {
        let details = self.details();
        let separator = if details.is_empty() { "" } else { ", " };
        format!("{}{separator}{details}", self.mode.name())
    }

    /// The title without the mode: `classic, width 4`.
    pub fn details(&self) -> String {
        let words: Vec<_> = self.details.iter().map(|detail| detail.words.as_str()).collect();
        words.join(", ")
    }

    /// Each detail's setting, and its words in the title.
    pub fn details_by_setting(&self) -> impl Iterator<Item = (Setting, &str)> {
        self.details.iter().map(|detail| (detail.setting, detail.words.as_str()))
    }

    /// The same category with no words for these settings, for a screen that shows them elsewhere.
    pub fn omitting(mut self, settings: &[Setting]) -> Self {
        self.details.retain(|detail| !settings.contains(&detail.setting));
        self
    }

    /// The mode of the table that is filed under a key.
    pub fn mode_of_key(key: &str) -> Option<Mode> {
        key.split(' ').find_map(|fact| fact.strip_prefix("mode=")?.parse().ok())
    }

    /// Whether the table under a key is of a mode with one of the presets, as the title offers.
    /// There are few such tables. Any opponent will do, and a daily has the default rules.
    #[cfg(unix)]
    pub fn is_standard(key: &str) -> bool {
        use super::{Layer, Value, resolve};

        let Some(mode) = Self::mode_of_key(key) else { return false };
        let is_a_rule = |fact: &&str| !fact.starts_with("opponent=") && !fact.starts_with("daily=");
        let has_these_rules = |setup: Setup| {
            let facts = setup.facts();
            facts.iter().map(String::as_str).filter(is_a_rule).eq(key.split(' ').filter(is_a_rule))
        };
        let presets = if key.contains("daily=") { &[Preset::Modern] } else { Preset::VARIANTS };
        presets.iter().any(|&preset| {
            let layer = Layer::of([Value::Mode(mode), Value::Rules(preset)]);
            let Ok(settings) = resolve(&[&layer]) else { return false };
            let without_releases = settings.setup.clone().for_keyboard(false);
            has_these_rules(settings.setup) || has_these_rules(without_releases)
        })
    }
}

impl Setup {
    pub fn category(&self) -> Category {
        let mut details = self.details_beyond(Preset::Modern);
        // Another preset takes a word itself, and so cannot be shorter than one word.
        if details.len() > 1 {
            let namings = Preset::VARIANTS.iter().map(|&preset| self.details_beyond(preset));
            details = namings.min_by_key(Vec::len).unwrap_or_default();
        }
        if let Some((setting, value)) = self.known_deal() {
            details.push(Detail { setting, words: format!("{} {value}", setting.key()) });
        }
        Category { key: self.facts().join(" "), mode: self.rules.mode, details }
    }

    /// The category that a new game of this set-up would have.
    pub fn next_category(&self, daily_seed: u64, has_releases: bool) -> Category {
        self.dealt(daily_seed, 0).for_keyboard(has_releases).category()
    }

    /// The parts of the category's key, in order.
    pub(super) fn facts(&self) -> Vec<String> {
        let default = self.mode_default();
        let differences =
            self.differences(&default).map(|setting| (setting, self.spelling(setting)));
        let mode = (Setting::Mode, self.rules.mode.name().into());
        let all = differences.chain([mode]).chain(self.known_deal());
        let mut facts: Vec<_> =
            all.map(|(setting, value)| format!("{}={value}", setting.key())).collect();
        facts.sort();
        facts
    }

    /// Pieces that could be known beforehand have a table of their own, by the seed or the day.
    fn known_deal(&self) -> Option<(Setting, String)> {
        let seed = self.seed?;
        match self.deal {
            Deal::Random => None,
            Deal::Seed => Some((Setting::Seed, seed.to_string())),
            Deal::Daily => {
                let year = seed / 10_000;
                let month = seed / 100 % 100;
                let day = seed % 100;
                Some((Setting::Daily, format!("{year}-{month:02}-{day:02}")))
            }
        }
    }

    fn mode_default(&self) -> Self {
        Self { rules: Rules { mode: self.rules.mode, ..Rules::default() }, ..Self::default() }
    }

    /// A setting's value, spelt the same for all values that play alike.
    fn spelling(&self, setting: Setting) -> String {
        match setting.row().canonical {
            Some(canonical) => canonical(self),
            None => self.shown(setting),
        }
    }

    fn shown(&self, setting: Setting) -> String {
        self.value(setting).map(|value| value.to_string()).unwrap_or_default()
    }

    /// The ranked settings in which this set-up differs from `base`.
    fn differences(&self, base: &Self) -> impl Iterator<Item = Setting> {
        let differs = |setting| self.spelling(setting) != base.spelling(setting);
        Setting::all()
            .filter(|&setting| setting.scope() == Scope::Ranked && self.uses(setting))
            .filter(move |&setting| setting.row().is_always_named || differs(setting))
    }

    /// The preset's name, and then the words for what is not as the preset has it.
    fn details_beyond(&self, preset: Preset) -> Vec<Detail> {
        let mut base = self.mode_default();
        preset.apply(&mut base);
        let mut details = Vec::new();
        if preset != Preset::Modern {
            details.push(Detail { setting: Setting::Rules, words: <&str>::from(preset).into() });
        }
        for setting in self.differences(&base) {
            details.push(Detail { setting, words: self.words_for(setting) });
        }
        details
    }

    fn words_for(&self, setting: Setting) -> String {
        if setting == Setting::Pieces {
            return self.spelling(setting);
        }
        let key = setting.key();
        match self.shown(setting).as_str() {
            "true" => key.into(),
            "false" => format!("no {key}"),
            value => format!("{key} {value}"),
        }
    }
}

/// `auto` and the number that it stands for are the same goal.
pub fn goal_lines(setup: &Setup) -> String {
    match setup.rules.goal() {
        Goal::Lines(lines) | Goal::Garbage(lines) => lines.to_string(),
        _ => "auto".into(),
    }
}

/// `auto` and the time that it stands for are the same delay.
pub fn clear_delay(Setup { rules, .. }: &Setup) -> String {
    let auto = Rules { clear: rules.clear, ..Rules::default() }.step_delay();
    if rules.step_delay() == auto { "auto".into() } else { format!("{}ms", rules.step_delay().0) }
}
