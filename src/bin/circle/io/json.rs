//! Writes the one JSON object of a run, a field at a time. An object that is kept is a [`Record`].
//!
//! A game's later fields are not known until its rounds are played, and the rounds may not fit in
//! memory. So the outer object is streamed, and serde writes each value inside it.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::mem;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

/// This is an object whose fields keep their order. The feature `preserve_order` of `serde_json` would
/// do that too, but it would also change the JSON of every program that uses our library.
#[derive(Clone, Default)]
pub struct Record(Vec<(&'static str, Box<RawValue>)>);

impl Record {
    pub fn of(name: &'static str, value: impl Serialize) -> Self {
        Self::default().with(name, value)
    }

    pub fn with(mut self, name: &'static str, value: impl Serialize) -> Self {
        self.0.push((name, to_raw_value(&value).expect("every key of ours is text")));
        self
    }

    /// Leaves the field out if there is no value.
    pub fn with_some(self, name: &'static str, value: Option<impl Serialize>) -> Self {
        value.into_iter().fold(self, |record, value| record.with(name, value))
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

pub struct Object<W> {
    out: W,
    is_empty: bool,
    closing: &'static [u8],
}

impl<W: Write> Object<W> {
    pub fn begin(mut out: W, command: &'static str) -> io::Result<Self> {
        write!(out, r#"{{"command":"{command}""#)?;
        Ok(Self { out, is_empty: false, closing: b"}\n" })
    }

    /// Begins an object inside the main one.
    pub fn begin_inner(mut out: W) -> io::Result<Self> {
        out.write_all(b"{").map(|()| Self { out, is_empty: true, closing: b"}" })
    }

    pub fn field(&mut self, name: &'static str, value: impl Serialize) -> io::Result<()> {
        self.name(name)?;
        Ok(serde_json::to_writer(&mut self.out, &value)?)
    }

    /// Writes a field whose array is filled by `fill`, an item at a time.
    pub fn array<T>(
        &mut self,
        name: &'static str,
        fill: impl FnOnce(&mut Array<'_, W>) -> io::Result<T>,
    ) -> io::Result<T> {
        self.name(name)?;
        self.out.write_all(b"[")?;
        let result = fill(&mut Array { out: &mut self.out, is_empty: true })?;
        self.out.write_all(b"]")?;
        Ok(result)
    }

    pub fn end(mut self) -> io::Result<()> {
        self.out.write_all(self.closing)
    }

    fn name(&mut self, name: &'static str) -> io::Result<()> {
        let comma = if mem::take(&mut self.is_empty) { "" } else { "," };
        write!(self.out, r#"{comma}"{name}":"#)
    }
}

pub struct Array<'a, W> {
    out: &'a mut W,
    is_empty: bool,
}

impl<W: Write> Array<'_, W> {
    pub fn push(&mut self, item: impl Serialize) -> io::Result<()> {
        if !mem::take(&mut self.is_empty) {
            self.out.write_all(b",")?;
        }
        Ok(serde_json::to_writer(&mut *self.out, &item)?)
    }

    /// Gives the writer, for items that bring their own commas.
    pub fn out(&mut self) -> &mut W {
        self.out
    }

    /// Does the same as pushing each number, but faster.
    pub fn push_numbers(&mut self, mut numbers: impl Iterator<Item = u64>) -> io::Result<()> {
        numbers.next().map_or(Ok(()), |first| self.push(first))?;
        super::numbers::write_each(self.out, ",", numbers, "")
    }
}

/// Serializes an iterator as an array, without collecting it.
pub struct Items<I>(pub I);

impl<I: IntoIterator<Item: Serialize> + Clone> Serialize for Items<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Serializes a value as the string that it prints as.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// This is an array that is refused as soon as it is too long, before it can fill the memory.
pub struct AtMost<T, const LEN: usize>(pub Vec<T>);

impl<'a, T: Deserialize<'a>, const LEN: usize> Deserialize<'a> for AtMost<T, LEN> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'a, T: Deserialize<'a>, const LEN: usize> Visitor<'a> for AtMost<T, LEN> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an array of at most {LEN} items")
    }

    fn visit_seq<S: SeqAccess<'a>>(mut self, mut items: S) -> Result<Self, S::Error> {
        while let Some(item) = items.next_element()? {
            if self.0.len() == LEN {
                return Err(de::Error::invalid_length(LEN + 1, &self));
            }
            self.0.push(item);
        }
        Ok(self)
    }
}
