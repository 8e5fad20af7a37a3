//! Declares data and scripts, and reads the values that elements hold or name.

use std::sync::Arc;

use super::loader::Loader;
use super::xml::{self, Attribute, Element, attribute};
use crate::content::{Code, Data, Located};
use crate::digest::Digest;
use crate::expr::{self, Expr};
use crate::json;
use crate::script::Form;
use crate::sources;
use crate::value::Value;

impl<'a> Loader<'a> {
    /// All data is global, so an expression may use a name that is declared after it.
    pub(super) fn declare_names(&mut self, root: Element<'a>) {
        self.tables.uses_values = true;
        self.tables.binds_late = self.choice(root, "binding", ["early", "late"]);
        let all = self.descendants(root);
        let named = |name| all.iter().copied().filter(move |&element| xml::name(element) == name);
        for Attribute { value, span } in named("data").filter_map(|data| attribute(data, "id")) {
            if self.tables.properties.find(value).is_some() {
                self.report
                    .warn(span, format!("data `{value}` is declared twice; one value counts"));
            } else if !expr::is_variable_name(value) {
                self.report.warn(span, format!("no expression can use `{value}` as a name"));
            }
            self.tables.properties.intern(value);
        }
        for foreach in named("foreach") {
            for name in ["item", "index"].into_iter().filter_map(|name| attribute(foreach, name)) {
                if expr::is_variable_name(name.value) {
                    self.tables.properties.intern(name.value);
                }
            }
        }
        named("script").for_each(|script| self.read_script(script));
    }

    fn read_script(&mut self, element: Element<'a>) {
        self.need_engine(xml::span(element), "it has a <script>".to_owned());
        if let Some(child) = element.first_element_child().filter(|&child| !xml::is_layout(child)) {
            self.report.error(xml::span(child), "write `<` as `&lt;` in a <script>, or use CDATA");
        }
        let text = self.text_or_file(element).unwrap_or_else(|| xml::own_text(element));
        if let Some(Err(reason)) = self.family.checker.check(Form::Script, &text) {
            self.report.doubt(xml::span(element), format!("the script does not parse: {reason}"));
        }
        self.notes.script_words.extend(expr::words(&text).map(str::to_owned));
        self.notes.script_texts.insert(element.range().start, text.into());
    }

    pub(super) fn script(&self, element: Element<'a>) -> Arc<str> {
        self.notes.script_texts.get(&element.range().start).cloned().unwrap_or_default()
    }

    /// The text of the file that the element's `src` names, if it has one.
    fn text_or_file(&mut self, element: Element<'a>) -> Option<String> {
        let src = attribute(element, "src")?;
        self.check_is_empty(element, &src, "src");
        let path = sources::join(&self.tables.path, src.value);
        let text = self.family.library.read(&path).and_then(|bytes| {
            match encoding_rs::UTF_8.decode(&bytes) {
                (text, _, false) => Ok(text.into_owned()),
                _ => Err(format!("`{path}` is not UTF-8")),
            }
        });
        let text = text.map_err(|reason| self.report.error(src.span, reason)).unwrap_or_default();
        self.tables.digest = Digest(self.tables.digest).and(&text).0;
        Some(text)
    }

    fn check_is_empty(&mut self, element: Element<'a>, rival: &Attribute<'a>, name: &str) {
        if !xml::inner_text(element).is_empty() {
            let message =
                format!("`{name}` and content in <{}> exclude each other", xml::name(element));
            self.report.error(rival.span.clone(), message);
        }
    }

    pub(super) fn data(&mut self, element: Element<'a>) -> Option<Data> {
        let id = self.required(element, "id")?;
        self.either(element, ["expr", "src"]);
        let item = match self.text_or_file(element) {
            Some(text) => self.json_or_text(element, &text),
            None => self.value(element),
        };
        let property = self.tables.properties.intern(id.value);
        self.notes.sharing.note_first_value(property, &item.expr, &id.span);

        let mut digest = match (&item.text, &item.expr) {
            (None, Expr::Constant(value)) => Digest::of("content").and(&value.to_json()),
            (text, _) => Digest::of(text.as_deref().unwrap_or_default()),
        };
        let mentioned = item.text.iter().flat_map(|text| expr::words(text));
        for earlier in mentioned.filter_map(|name| self.tables.properties.find(name)) {
            digest = digest.and_number(self.notes.data_digests.get(&earlier).copied().unwrap_or(0));
        }
        self.notes.data_digests.entry(property).or_insert(digest.0);
        Some(Data {
            property,
            value: Located { place: self.place(element, "data"), item },
            digest: digest.0,
        })
    }

    /// The `expr` of an element, or else what it holds.
    pub(super) fn value(&mut self, element: Element<'a>) -> Code {
        if let Some(source) = attribute(element, "expr") {
            self.check_is_empty(element, &source, "expr");
            return self.expression(&source);
        }
        let text = xml::inner_text(element);
        if xml::has_markup(element) {
            Code::constant(text)
        } else {
            self.json_or_text(element, &text)
        }
    }

    /// Text that is not JSON has its spaces evened out.
    fn json_or_text(&mut self, element: Element<'a>, text: &str) -> Code {
        let error = match json::read(text) {
            Ok(value) => return Code::constant(value),
            Err(error) => error,
        };
        let words: Vec<_> = text.split(xml::SPACES).filter(|word| !word.is_empty()).collect();
        let Some(first) = words.first() else { return Code::constant(Value::Undefined) };
        if error.is_data() {
            self.report.error(xml::span(element), error.to_string());
        } else if first.starts_with(['[', '{', '\'']) {
            let message = format!(
                "this is read as text, since it is not JSON: {error} of it; `expr` takes ECMAScript"
            );
            self.report.warn(xml::span(element), message);
        }
        Code::constant(words.join(" "))
    }
}
