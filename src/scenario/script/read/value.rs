//! TOML values that know their place in the file, so that every complaint has a line.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::scenario::input::quoted;
use crate::scenario::{InputError, Source};

/// How alike a misspelt word and a known one must be for the known one to be suggested.
const LIKENESS: f64 = 0.8;

pub type Read<T> = Result<T, InputError>;

#[derive(Clone, Copy)]
pub struct Value<'a> {
    source: &'a Source,
    /// The key that it, or the list that it is in, stands under.
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    source: &'a Source,
    table: &'a DeTable<'a>,
    pub offset: usize,
}

pub fn parse(source: &Source) -> Read<DeTable<'_>> {
    DeTable::parse(source.text()).map(Spanned::into_inner).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        // Text that was pasted from a page or a word processor looks right, and isn't.
        let line = source.text().get(offset..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        let is_pasted = line.contains(['\u{a0}', '“', '”', '‘', '’']);
        let hint = if is_pasted { "; this line has a no-break space or a curly quote" } else { "" };
        source.error_at(offset, format!("{}{hint}", error.message()))
    })
}

/// Says that a word is none of the known ones, and which was probably meant.
pub fn unknown<'a>(what: &str, word: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    let likeness = |other: &&str| strsim::jaro_winkler(&word.to_lowercase(), other);
    let nearest = known.clone().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let advice = match nearest.filter(|nearest| likeness(nearest) > LIKENESS) {
        Some(nearest) => format!("; did you mean {}?", quoted(nearest)),
        None if (1..=30).contains(&known.clone().count()) => {
            format!("; expected one of: {}", known.collect::<Vec<_>>().join(", "))
        }
        None => String::new(),
    };
    format!("unknown {what} {}{advice}", quoted(word))
}

impl<'a> Table<'a> {
    pub fn root(source: &'a Source, table: &'a DeTable<'a>) -> Self {
        Self { source, table, offset: 0 }
    }

    /// This table, unless it has a key that is in none of the lists.
    pub fn only(self, known: &[&[&str]]) -> Read<Self> {
        let known = known.iter().copied().flatten().copied();
        let strangers = self.table.keys().filter(|key| !known.clone().any(|name| name == key.get_ref()));
        match strangers.min_by_key(|key| key.span().start) {
            Some(key) => Err(self.source.error_at(key.span().start, unknown("key", key.get_ref(), known))),
            None => Ok(self),
        }
    }

    pub fn get(self, key: &str) -> Option<Value<'a>> {
        let (key, value) = self.table.get_key_value(key)?;
        Some(Value { source: self.source, key: key.get_ref(), value })
    }

    pub fn need(self, key: &str) -> Read<Value<'a>> {
        self.get(key).ok_or_else(|| self.error(format!("the key `{key}` is missing here")))
    }

    /// Reads a key's value, if the key is there.
    pub fn maybe<T>(self, key: &str, read: impl FnOnce(Value<'a>) -> Read<T>) -> Read<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// A flag that is false unless it is given.
    pub fn flag(self, key: &str) -> Read<bool> {
        Ok(self.maybe(key, Value::boolean)?.unwrap_or(false))
    }

    /// The items of a list, which may be left out.
    pub fn list(self, key: &str) -> Read<Vec<Value<'a>>> {
        Ok(self.maybe(key, Value::list)?.unwrap_or_default())
    }

    /// The one of these keys that is there, if any.
    pub fn either(self, keys: &[&str]) -> Read<Option<Value<'a>>> {
        let mut present = self.entries().into_iter().filter(|value| keys.contains(&value.key));
        match (present.next(), present.next()) {
            (Some(one), Some(other)) => {
                Err(other.error(format!("`{}` and `{}` don't go together", one.key, other.key)))
            }
            (one, _) => Ok(one),
        }
    }

    /// The one of these keys that must be there.
    pub fn one_of(self, keys: &[&str]) -> Read<Value<'a>> {
        self.either(keys)?
            .ok_or_else(|| self.error(format!("one of these keys is needed here: {}", keys.join(", "))))
    }

    /// Its values, in the file's order.
    pub fn entries(self) -> Vec<Value<'a>> {
        let value = |(key, value): (&'a Spanned<_>, _)| Value {
            source: self.source,
            key: AsRef::<str>::as_ref(key.get_ref()),
            value,
        };
        let mut entries: Vec<Value> = self.table.iter().map(value).collect();
        entries.sort_by_key(|entry| entry.span().start);
        entries
    }

    pub fn error(self, cause: impl Display) -> InputError {
        self.source.error_at(self.offset, cause)
    }
}

impl<'a> Value<'a> {
    pub fn key(self) -> &'a str {
        self.key
    }

    fn span(self) -> Range<usize> {
        self.value.span()
    }

    pub fn offset(self) -> usize {
        self.span().start
    }

    /// The value as it is written.
    pub fn written(self) -> &'a str {
        self.source.text().get(self.span()).unwrap_or_default()
    }

    pub fn error(self, cause: impl Display) -> InputError {
        self.source.error_at(self.offset(), cause)
    }

    /// A fault in the first line of a block of text that reads `line`.
    pub fn error_at_line_of(self, line: &str, cause: impl Display) -> InputError {
        match self.written().lines().map(str::trim).find(|written| *written == line) {
            Some(written) => self.source.error_in(written, cause),
            None => self.error(cause),
        }
    }

    /// Says what the value should have been.
    pub fn expected(self, what: impl Display) -> InputError {
        let found = self.as_str().map_or_else(|| quoted(self.written()).trim_matches('"').to_owned(), quoted);
        self.error(format!("`{}` takes {what}, not {found}", self.key))
    }

    pub fn as_str(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub fn as_table(self) -> Option<Table<'a>> {
        Some(Table { source: self.source, table: self.value.get_ref().as_table()?, offset: self.offset() })
    }

    pub fn as_list(self) -> Option<Vec<Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn as_integer(self) -> Option<i128> {
        let integer = self.value.get_ref().as_integer()?;
        i128::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    pub fn text(self) -> Read<&'a str> {
        self.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn table(self) -> Read<Table<'a>> {
        self.as_table().ok_or_else(|| self.expected("a table"))
    }

    pub fn list(self) -> Read<Vec<Self>> {
        self.as_list().ok_or_else(|| self.expected("a list"))
    }

    /// Reads each item of a list that is not empty, or else the lone value.
    pub fn one_or_more<T>(self, read: impl FnMut(Self) -> Read<T>) -> Read<Vec<T>> {
        self.as_list().filter(|items| !items.is_empty()).unwrap_or(vec![self]).into_iter().map(read).collect()
    }

    pub fn boolean(self) -> Read<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn within<T: TryFrom<i128> + PartialOrd + Display>(self, range: RangeInclusive<T>) -> Read<T> {
        let integer = self.as_integer().and_then(|integer| T::try_from(integer).ok());
        let wanted = || self.expected(format!("a whole number from {} to {}", range.start(), range.end()));
        integer.filter(|integer| range.contains(integer)).ok_or_else(wanted)
    }

    /// A tick, a count or a seed. TOML's integers end at 2^63, so a larger one is written in quotes.
    pub fn count(self) -> Read<u64> {
        let integer = self.as_integer().or_else(|| self.as_str()?.parse().ok());
        integer
            .and_then(|integer| integer.try_into().ok())
            .ok_or_else(|| self.expected("a whole number from 0"))
    }

    pub fn number(self) -> Read<f64> {
        let float = || self.value.get_ref().as_float()?.as_str().parse().ok();
        let number = self.as_integer().map(|integer| integer as f64).or_else(float);
        number.filter(|number: &f64| !number.is_nan()).ok_or_else(|| self.expected("a number"))
    }

    /// The meaning of one of some words.
    pub fn choice<T: Clone>(self, words: &[(&str, T)]) -> Read<T> {
        let word = self.text()?;
        let meaning = words.iter().find(|(name, _)| *name == word).map(|(_, meaning)| meaning.clone());
        let what = if self.key == "do" { "action" } else { self.key };
        meaning.ok_or_else(|| self.error(unknown(what, word, words.iter().map(|(name, _)| *name))))
    }
}
