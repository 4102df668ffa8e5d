//! A player's handling: the speeds that they bring to any game, whoever chose its rules.

use super::{Preferences, Setting, Settings, Setup, Value};

/// It can hold only settings for which [`Setting::is_handling`] is true.
#[derive(Clone, Debug, Default)]
pub struct PlayerHandling(Vec<Value>);

impl PlayerHandling {
    /// Reads keys and values from another process. Any other setting, or a bad value, gives `None`.
    pub fn read(pairs: &[(String, String)]) -> Option<Self> {
        let mut values = Vec::new();
        for (key, text) in pairs {
            let setting = Setting::named(key).filter(|setting| setting.is_handling())?;
            values.push(setting.read(text)?);
        }
        Some(Self(values))
    }

    /// The keys and values that [`Self::read`] takes.
    pub fn to_pairs(&self) -> Vec<(String, String)> {
        self.0.iter().map(|value| (value.setting().key().into(), value.to_string())).collect()
    }
}

impl Setup {
    pub fn handling(&self) -> PlayerHandling {
        let settings = Setting::all().filter(|setting| setting.is_handling());
        PlayerHandling(settings.filter_map(|setting| self.value(setting)).collect())
    }

    pub fn with_handling(self, handling: &PlayerHandling) -> Self {
        let mut settings = Settings { setup: self, preferences: Preferences::default() };
        for value in &handling.0 {
            value.apply(&mut settings);
        }
        settings.setup
    }
}
