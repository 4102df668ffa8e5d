//! What the terminal can show, going by the environment. Asking it would mean waiting for it.

use crate::settings::{Charset, Depth};
use crate::ui::Abilities;

const MODERN: [&str; 7] =
    ["256color", "kitty", "alacritty", "wezterm", "foot", "ghostty", "contour"];

pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Abilities {
    let value = |name: &str| {
        variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase())
    };
    let term = value("TERM").unwrap_or_default();
    Abilities { depth: depth(&term, &value), charset: charset(&term, &value) }
}

fn depth(term: &str, value: &impl Fn(&str) -> Option<String>) -> Depth {
    // Terminfo's names for monochrome end so, as in linux-m and xterm-mono.
    let is_mono = term.split('-').skip(1).any(|part| matches!(part, "m" | "m1" | "m2" | "mono"));
    let claims_true_color = matches!(value("COLORTERM").as_deref(), Some("truecolor" | "24bit"));
    // GNU screen 4 drops 24-bit colours, but inherits the COLORTERM of the terminal around it.
    let is_in_screen =
        value("STY").is_some() || (term.starts_with("screen") && value("TMUX").is_none());
    if value("NO_COLOR").is_some() || is_ancient(term) || is_mono {
        Depth::None
    } else if claims_true_color && is_in_screen {
        Depth::Ansi256
    } else if claims_true_color || term.contains("-direct") || is_windows_console(term) {
        Depth::True
    } else if MODERN.iter().any(|name| term.contains(name)) {
        Depth::Ansi256
    } else {
        Depth::Ansi16
    }
}

fn charset(term: &str, value: &impl Fn(&str) -> Option<String>) -> Charset {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(value).unwrap_or_default();
    let is_utf8 = locale.replace('-', "").contains("utf8");
    if is_windows_console(term) || (is_utf8 && !is_ancient(term)) {
        Charset::Unicode
    } else {
        Charset::Ascii
    }
}

fn is_ancient(term: &str) -> bool {
    term == "dumb" || (term.starts_with("vt") && !term.starts_with("vte"))
}

fn is_windows_console(term: &str) -> bool {
    cfg!(windows) && term.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_environment_chooses_colours_and_characters() {
        use {Charset::*, Depth::*};
        let cases = [
            ("TERM=xterm-256color COLORTERM=truecolor LANG=en_GB.UTF-8", True, Unicode),
            ("TERM=tmux-256color LANG=C.utf8", Ansi256, Unicode),
            ("TERM=xterm-kitty LC_ALL=C LANG=C.UTF-8", Ansi256, Ascii),
            ("TERM=screen LC_ALL= LC_CTYPE=UTF-8", Ansi16, Unicode),
            ("TERM=xterm NO_COLOR=", Ansi16, Ascii),
            ("TERM=xterm-direct NO_COLOR=1 LANG=C.UTF-8", None, Unicode),
            ("TERM=screen COLORTERM=truecolor", Ansi256, Ascii),
            ("TERM=xterm-256color STY=1.pts COLORTERM=24bit", Ansi256, Ascii),
            ("TERM=screen TMUX=1 COLORTERM=truecolor", True, Ascii),
            ("TERM=xterm-direct", True, Ascii),
            ("TERM=xterm-direct256", True, Ascii),
            ("TERM=linux-m COLORTERM=truecolor LANG=C.UTF-8", None, Unicode),
            ("TERM=dumb COLORTERM=truecolor LANG=C.UTF-8", None, Ascii),
            ("TERM=vt100 LANG=C.UTF-8", None, Ascii),
        ];
        for (environment, depth, charset) in cases {
            let variable = |name: &str| {
                environment
                    .split(' ')
                    .find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.into()))
            };
            assert_eq!(detect(variable), Abilities { depth, charset }, "{environment}");
        }
    }
}
