//! A pocket calculator, driven by events alone. It works from left to right.
//!
//! In a terminal, type on it. Anywhere else it plays a script.

#[path = "terminal/mod.rs"]
mod terminal;

use hfsm::prelude::*;
use terminal::Game;

const MAX_DIGITS: usize = 12;

#[hfsm::machine(
    event = char, query = String, queue = 2, scoped(Working, Failed),
    transitions {
        On    { 'c' => Working }
        Total { key @ ('+' | '-' | '*' | '/') then scope.ancestor_mut::<Working>(state).operator = Some(*key),
                // The state that knows about digits gets this one too, in the same call.
                key @ ('0'..='9' | '.') => Number then scope.raise(*key) }
        Whole { '.' => Fraction }
    },
)]
type Calculator =
    Composite<On, Composite<Working, Total, Composite<Number, Whole, Fraction>>, Failed>;

#[hfsm::states(Calculator)]
mod states {
    use hfsm::prelude::*;

    use super::{Calculator, MAX_DIGITS};

    pub struct On;
    pub struct Total;
    pub struct Number;
    pub struct Whole;
    /// Ignores a second point, and leaves the digits to its head.
    pub struct Fraction;
    pub struct Failed(&'static str);

    /// Holds the registers for the states below it. It is scoped, so they start from zero at each entry.
    pub struct Working {
        total: f64,
        pub operator: Option<char>,
        typed: String,
    }

    impl Working {
        /// Folds the typed number into the total.
        fn evaluate(&mut self) -> Result<(), &'static str> {
            let number: f64 = self.typed.parse().map_err(|_| "not a number")?;
            self.total = match self.operator.take() {
                None => number,
                Some('+') => self.total + number,
                Some('-') => self.total - number,
                Some('*') => self.total * number,
                Some(_) if number == 0.0 => return Err("division by zero"),
                Some(_) => self.total / number,
            };
            if self.total.is_finite() { Ok(()) } else { Err("too large") }
        }
    }

    impl State for Working {
        fn query(&self, display: &mut String) {
            *display =
                if self.typed.is_empty() { self.total.to_string() } else { self.typed.clone() };
        }
    }

    impl State for Number {
        fn enter(&self, scope: &mut Scope) {
            scope.ancestor_mut::<Working>(self).typed.push('0');
        }

        fn react(&self, key: &char, control: &mut Control) {
            let working = control.ancestor_mut::<Working>(self);
            match key {
                '0'..='9' if working.typed == "0" => working.typed = key.to_string(),
                '0'..='9' if working.typed.len() < MAX_DIGITS => working.typed.push(*key),
                '+' | '-' | '*' | '/' | '=' => match working.evaluate() {
                    Ok(()) => {
                        control.change_to::<Total>();
                        control.raise(*key);
                    }
                    Err(reason) => control.change_to_with::<Failed>(Failed(reason)),
                },
                _ => {}
            }
        }

        fn leave(&self, scope: &mut Scope) {
            scope.ancestor_mut::<Working>(self).typed.clear();
        }
    }

    impl State for Fraction {
        fn enter(&self, scope: &mut Scope) {
            scope.ancestor_mut::<Working>(self).typed.push('.');
        }
    }

    impl State for Failed {
        fn query(&self, display: &mut String) {
            display.push_str(self.0);
        }
    }
}
use states::{Failed, Fraction, Number, On, Total, Whole, Working};

impl Game for Calculator {
    const KEYS: &str = "0-9 . + - * / =  c: clear";
    #[rustfmt::skip]
    const SCRIPT: &[(char, u64)] = &[
        ('7', 200), ('+', 200), ('.', 200), ('5', 200), ('*', 200), ('4', 200), ('=', 200),
        ('/', 200), ('0', 200), ('=', 200), ('c', 200),
    ];

    type Fsm = Self;

    fn machine(&self) -> &Self {
        self
    }

    fn press(&mut self, key: char) {
        _ = self.react(&key, &mut ());
    }

    fn step(&mut self) {
        _ = self.enter(&mut ());
    }

    fn status(&self) -> String {
        let mut display = String::new();
        self.query(&mut display, &());
        format!("{display:>16}")
    }
}

fn main() -> std::io::Result<()> {
    terminal::play(&mut Calculator::default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_script_visits_every_state() {
        terminal::script::assert_visits_every_state(Calculator::default());
    }

    #[test]
    fn keys_give_the_display() {
        for (keys, display) in [
            ("12+3*2=", "30"),
            ("007..5.0", "7.50"),
            ("8+-3=", "5"),
            ("2+2=9", "9"),
            ("1/0=5", "division by zero"),
            ("1/0=c5-", "5"),
        ] {
            let mut calculator = Calculator::default();
            keys.chars().for_each(|key| calculator.press(key));
            assert_eq!(calculator.status().trim(), display, "{keys}");
        }
    }
}
