//! Parses operators.

mod primary;

use std::mem;

use super::ast::{Binary, EVENT_FIELDS, Expr, Function, System, Unary};
use super::functions::method;
use super::lex::{self, Token};
use super::rewrite::symbol_of;
use super::standard::{is_keyword, is_of_every_object};
use crate::dialect::Dialect;
use crate::limits;
use crate::value::Value;

/// What the names in an expression mean.
pub(crate) trait Scope {
    fn dialect(&self) -> Dialect;
    /// A property, or [`Expr::Undeclared`].
    fn variable(&mut self, name: &str, may_be_undeclared: bool) -> Expr;
    fn is_declared(&self, name: &str) -> bool;
    /// The test `In(name)`.
    fn is_active(&mut self, name: &str) -> Expr;
}

/// Why the built-in evaluator cannot take an expression.
pub(crate) enum Fault {
    /// It is sure not to be ECMAScript.
    Syntax(String),
    /// It has this, which the engine may know.
    Unknown(String),
}

impl Fault {
    pub fn reason(&self) -> String {
        match self {
            Self::Syntax(reason) => reason.clone(),
            Self::Unknown(what) => format!("the built-in evaluator does not have {what}"),
        }
    }
}

type Parsed<T = Expr> = Result<T, Fault>;

fn system_variable(name: &str) -> Option<System> {
    match name {
        "_event" => Some(System::Event),
        "_sessionid" => Some(System::SessionId),
        "_name" => Some(System::Name),
        "_ioprocessors" => Some(System::IoProcessors),
        _ => None,
    }
}

pub(crate) fn is_variable_name(name: &str) -> bool {
    matches!(lex::next(name), (Token::Word(word), "") if word == name)
        && system_variable(name).is_none()
        && !is_keyword(name)
        && !matches!(name, "and" | "not" | "or" | "undefined" | "NaN" | "Infinity")
}

pub(crate) fn parse(text: &str, scope: &mut dyn Scope) -> Parsed {
    let (token, rest) = lex::next(text);
    let mut parser = Parser { token, rest, scope, depth: 0, is_after_typeof: false };
    let expr = parser.expression()?;
    parser.eat(";");
    if parser.token == Token::End { Ok(expr) } else { Err(parser.after_operand("")) }
}

/// Binary operators, loosest first. `||` and `&&` are looser still.
const LEVELS: [&[(&str, Binary)]; 4] = [
    &[
        ("==", Binary::Equal),
        ("!=", Binary::NotEqual),
        ("===", Binary::Same),
        ("!==", Binary::NotSame),
    ],
    &[
        ("<", Binary::Less),
        ("<=", Binary::LessOrEqual),
        (">", Binary::Greater),
        (">=", Binary::GreaterOrEqual),
        ("in", Binary::In),
    ],
    &[("+", Binary::Add), ("-", Binary::Subtract)],
    &[("*", Binary::Multiply), ("/", Binary::Divide), ("%", Binary::Remainder)],
];

struct Parser<'a> {
    token: Token<'a>,
    rest: &'a str,
    scope: &'a mut dyn Scope,
    depth: usize,
    is_after_typeof: bool,
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Token<'a> {
        let (token, rest) = lex::next(self.rest);
        self.rest = rest;
        mem::replace(&mut self.token, token)
    }

    fn sees(&self, spelling: &str) -> bool {
        match self.token {
            Token::Symbol(symbol) => symbol == spelling,
            Token::Word(word) => symbol_of(word).unwrap_or(word) == spelling,
            _ => false,
        }
    }

    fn eat(&mut self, spelling: &str) -> bool {
        let is_there = self.sees(spelling);
        if is_there {
            self.advance();
        }
        is_there
    }

    fn expect(&mut self, spelling: &str) -> Parsed<()> {
        if self.eat(spelling) {
            return Ok(());
        }
        Err(self.after_operand(&format!("; expected `{spelling}`")))
    }

    fn word(&mut self) -> Parsed<&'a str> {
        let Token::Word(word) = self.token else { return Err(self.unexpected()) };
        self.advance();
        Ok(word)
    }

    fn unexpected(&self) -> Fault {
        match &self.token {
            Token::End => Fault::Syntax("unexpected end".to_owned()),
            Token::Unclosed(quote) => Fault::Syntax(format!("the text lacks its closing {quote}")),
            Token::Number(number) => Fault::Unknown(format!("`{number}` in this place")),
            Token::Text(_) => Fault::Unknown("text in this place".to_owned()),
            Token::Other(text) => Fault::Unknown(format!("`{text}`")),
            Token::Word(text) | Token::Symbol(text) => {
                Fault::Unknown(format!("`{text}` in this place"))
            }
        }
    }

    /// No operand, and no wrong bracket, can follow an operand.
    fn after_operand(&self, hint: &str) -> Fault {
        Fault::Syntax(match &self.token {
            Token::End => format!("unexpected end{hint}"),
            Token::Number(number) => format!("unexpected `{number}`{hint}"),
            Token::Text(_) => format!("unexpected text in quotes{hint}"),
            Token::Word(text) | Token::Symbol(text @ (")" | "]" | "}" | "{" | ":" | "!" | ";")) => {
                format!("unexpected `{text}`{hint}")
            }
            _ => return self.unexpected(),
        })
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > limits::EXPRESSION_DEPTH {
            let limit = limits::EXPRESSION_DEPTH;
            return Err(Fault::Unknown(format!("room to nest more than {limit} deep")));
        }
        Ok(())
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        self.deepen()?;
        let expr = parse(self)?;
        self.depth -= 1;
        Ok(expr)
    }

    fn expression(&mut self) -> Parsed {
        let condition = self.joined("||", Expr::Any, |parser| {
            parser.joined("&&", Expr::All, |parser| parser.binary(0))
        })?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let then = self.nested(Self::expression)?;
        self.expect(":")?;
        Ok(Expr::Conditional(Box::new([condition, then, self.nested(Self::expression)?])))
    }

    fn joined(
        &mut self,
        symbol: &str,
        join: fn(Vec<Expr>) -> Expr,
        term: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let mut terms = vec![term(self)?];
        while self.eat(symbol) {
            terms.push(term(self)?);
        }
        Ok(if terms.len() == 1 { terms.remove(0) } else { join(terms) })
    }

    /// Reads operators of `loosest` and the tighter levels.
    fn binary(&mut self, loosest: usize) -> Parsed {
        let depth = self.depth;
        let mut left = self.unary()?;
        loop {
            let found = (loosest..LEVELS.len()).find_map(|level| {
                LEVELS[level].iter().find(|row| self.sees(row.0)).map(|row| (level, row.1))
            });
            if let Some((level, operator)) = found {
                self.advance();
                self.deepen()?;
                left = Expr::Binary(operator, Box::new([left, self.binary(level + 1)?]));
            } else if loosest <= 1 && self.eat("instanceof") {
                if self.scope.is_declared("Array") || !self.eat("Array") {
                    return Err(Fault::Unknown("`instanceof` for this class".to_owned()));
                }
                self.deepen()?;
                left = Expr::Call(Function::IsArray, vec![left]);
            } else {
                self.depth = depth;
                return Ok(left);
            }
        }
    }

    fn unary(&mut self) -> Parsed {
        let operator = match self.token {
            Token::Symbol("!") | Token::Word("not") => Unary::Not,
            Token::Symbol("-") => Unary::Negate,
            Token::Symbol("+") => Unary::Plus,
            Token::Word("typeof") => Unary::TypeOf,
            Token::Symbol(symbol @ ("++" | "--")) => {
                self.advance();
                let location = self.nested(Self::unary)?;
                return self.increment(location, symbol, false);
            }
            _ => return self.postfix(),
        };
        self.advance();
        self.is_after_typeof = matches!(operator, Unary::TypeOf);
        Ok(match (operator, self.nested(Self::unary)?) {
            (Unary::Negate, Expr::Constant(Value::Number(number))) => constant(-number),
            (_, operand) => Expr::Unary(operator, Box::new(operand)),
        })
    }

    fn increment(&self, location: Expr, symbol: &str, gives_old: bool) -> Parsed {
        if self.scope.dialect() == Dialect::Synchronous || !location.is_location() {
            return Err(Fault::Unknown(format!("`{symbol}` on this")));
        }
        let by = if symbol == "++" { 1.0 } else { -1.0 };
        Ok(Expr::Increment { location: Box::new(location), by, gives_old })
    }

    fn postfix(&mut self) -> Parsed {
        let depth = self.depth;
        let mut expr = self.primary()?;
        self.is_after_typeof = false;
        while let Token::Symbol(symbol @ ("." | "[" | "++" | "--")) = self.token {
            self.advance();
            self.deepen()?;
            expr = match symbol {
                "." => self.after_dot(expr)?,
                "[" => member(expr, self.closed_by("]")?)?,
                _ => self.increment(expr, symbol, true)?,
            };
        }
        self.depth = depth;
        Ok(expr)
    }

    fn after_dot(&mut self, object: Expr) -> Parsed {
        let name = self.word()?;
        if !self.eat("(") {
            return member(object, constant(name));
        }
        if let Expr::Undeclared(_) = object.base() {
            // It fails before it gets to the method, even under `typeof`.
            return self.list(")", Self::inner).map(|_| Expr::All(vec![object]));
        }
        let unknown = || Fault::Unknown(format!("this use of the method `{name}`"));
        let (method, counts) = method(name).ok_or_else(unknown)?;
        let mut arguments = self.list(")", Self::inner)?;
        if !counts.contains(&arguments.len()) {
            return Err(unknown());
        }
        arguments.insert(0, object);
        Ok(Expr::Call(method, arguments))
    }

    fn inner(&mut self) -> Parsed {
        self.nested(Self::expression)
    }

    fn closed_by(&mut self, close: &str) -> Parsed {
        let expr = self.inner()?;
        self.expect(close).map(|()| expr)
    }

    fn list<T>(&mut self, close: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(items)
    }
}

fn constant(value: impl Into<Value>) -> Expr {
    Expr::Constant(value.into())
}

fn check_key(name: &str) -> Parsed<()> {
    if is_of_every_object(name) { Err(Fault::Unknown(format!("`{name}`"))) } else { Ok(()) }
}

fn member(object: Expr, key: Expr) -> Parsed {
    if let Expr::Constant(Value::String(name)) = &key {
        check_key(name)?;
    }
    if let (Expr::System(System::Event), Expr::Constant(Value::String(name))) = (&object, &key)
        && let Some((_, field)) = EVENT_FIELDS.iter().find(|field| *field.0 == **name)
    {
        return Ok(Expr::EventField(*field));
    }
    Ok(Expr::Member(Box::new([object, key])))
}
