//! The people whom a room's host has removed, and who stay out for a while.

use super::protocol::Hello;
use crate::game::{Ticks, Uptime};

pub const BARRED_MINUTES: u64 = 5;

#[derive(Default)]
pub struct Barred(Vec<Bar>);

struct Bar {
    hello: Hello,
    /// People who share an account share its token, and only their names tell them apart.
    is_token_shared: bool,
    until: Uptime,
}

impl Barred {
    pub fn add(&mut self, hello: Hello, is_token_shared: bool, now: Uptime) {
        self.0.retain(|bar| now < bar.until);
        let until = now + Ticks::seconds(60 * BARRED_MINUTES);
        self.0.push(Bar { hello, is_token_shared, until });
    }

    pub fn has(&self, hello: &Hello, now: Uptime) -> bool {
        self.0.iter().any(|bar| now < bar.until && bar.is_for(hello))
    }
}

impl Bar {
    fn is_for(&self, hello: &Hello) -> bool {
        if hello.player.is_some() {
            return hello.player == self.hello.player;
        }
        let is_same_name = hello.name == self.hello.name;
        hello.token == self.hello.token && (is_same_name || !self.is_token_shared)
    }
}
