//! Parses literals, names and calls.

use std::sync::Arc;

use super::{Fault, Parsed, Parser, check_key, constant, is_variable_name, system_variable};
use crate::dialect::Dialect;
use crate::expr::ast::Expr;
use crate::expr::functions::function;
use crate::expr::lex::{self, Token};
use crate::expr::standard::{is_global, is_statement};
use crate::value::Value;

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Parsed {
        match self.token {
            Token::Number(_) | Token::Text(_) | Token::Word(_) | Token::Symbol("(" | "[" | "{") => {
            }
            // These may start a regular expression, `?.`, `() =>`, or a hole in an array.
            Token::Symbol("/" | "." | ")" | ",") => return Err(self.unexpected()),
            Token::Symbol(symbol) => return Err(Fault::Syntax(format!("unexpected `{symbol}`"))),
            _ => return Err(self.unexpected()),
        }
        match self.advance() {
            Token::Number(number) => Ok(constant(number)),
            Token::Text(text) => Ok(constant(text)),
            Token::Word(word) => self.named(word),
            Token::Symbol("[") => self.array(),
            Token::Symbol("{") => self.object(),
            _ => self.closed_by(")"),
        }
    }

    fn array(&mut self) -> Parsed {
        let items = self.list("]", Self::inner)?;
        let values: Option<Value> = items.iter().map(value_of).collect();
        Ok(values.map_or(Expr::Array(items), Expr::Constant))
    }

    fn object(&mut self) -> Parsed {
        let fields = self.list("}", |parser| {
            let name: Arc<str> = match &parser.token {
                Token::Word(word) => (*word).into(),
                Token::Text(text) => text.as_str().into(),
                Token::Number(number) => Value::Number(*number).to_string().into(),
                _ => return Err(parser.unexpected()),
            };
            check_key(&name)?;
            parser.advance();
            if !parser.eat(":") {
                return Err(parser.unexpected());
            }
            Ok((name, parser.inner()?))
        })?;
        let values: Option<Vec<_>> =
            fields.iter().map(|(name, expr)| Some((name.clone(), value_of(expr)?))).collect();
        Ok(values.map_or(Expr::Object(fields), |values| constant(Value::object(values))))
    }

    fn named(&mut self, word: &str) -> Parsed {
        let is_scxml = self.scope.dialect() == Dialect::Scxml;
        match word {
            "true" | "false" => return Ok(constant(word == "true")),
            "null" => return Ok(constant(Value::Null)),
            "undefined" => return Ok(constant(Value::Undefined)),
            "NaN" => return Ok(constant(f64::NAN)),
            "Infinity" => return Ok(constant(f64::INFINITY)),
            _ if is_statement(word) => return Err(Fault::Syntax(format!("unexpected `{word}`"))),
            _ => {}
        }
        if let Some(variable) = system_variable(word).filter(|_| is_scxml) {
            return Ok(Expr::System(variable));
        }
        let is_declared = self.scope.is_declared(word);
        if !is_variable_name(word) || is_scxml && word == "async" && !is_declared {
            return Err(Fault::Unknown(format!("`{word}`")));
        }
        // A synchronous property is declared by its use, so `enemy.near` is one name.
        let mut name = word.to_owned();
        while (!is_scxml || !is_declared && matches!(&*name, "Math" | "Array")) && self.eat(".") {
            name.push('.');
            name.push_str(self.word()?);
        }
        if name == "Math.PI" {
            return Ok(constant(std::f64::consts::PI));
        }
        let is_standard = !is_declared && is_global(word);
        if self.eat("(") {
            return self.call(&name, is_scxml && !is_declared && !is_standard);
        }
        if is_scxml && is_standard {
            return Err(Fault::Unknown(format!("`{name}`")));
        }
        Ok(self.scope.variable(&name, self.is_after_typeof))
    }

    fn call(&mut self, name: &str, is_undeclared: bool) -> Parsed {
        if name == "In"
            && let Some(test) = self.named_state()
        {
            return Ok(test);
        }
        let arguments = self.list(")", Self::inner)?;
        match function(name).filter(|_| !self.scope.is_declared(name)) {
            Some((function, counts)) if counts.contains(&arguments.len()) => {
                Ok(Expr::Call(function, arguments))
            }
            _ if is_undeclared => {
                // It fails before its arguments are evaluated, even under `typeof`.
                Ok(Expr::All(vec![self.scope.variable(name, false)]))
            }
            _ => Err(Fault::Unknown(format!("this use of the function `{name}`"))),
        }
    }

    /// The rest of `In('name')`, unless the name is computed.
    fn named_state(&mut self) -> Option<Expr> {
        let Token::Text(name) = &self.token else { return None };
        let (Token::Symbol(")"), _) = lex::next(self.rest) else { return None };
        let test = self.scope.is_active(name);
        self.advance();
        self.advance();
        Some(test)
    }
}

fn value_of(expr: &Expr) -> Option<Value> {
    if let Expr::Constant(value) = expr { Some(value.clone()) } else { None }
}
