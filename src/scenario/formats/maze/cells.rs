//! Splits a line into cells as editors and spreadsheets write them.

/// What stands between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// One of these, so that a cell can be empty.
    Mark(char),
    /// Any run of spaces and tabs.
    Spaces,
}

impl Separator {
    pub const ALL: [Self; 4] = [Self::Mark(','), Self::Mark(';'), Self::Mark('\t'), Self::Spaces];

    fn is(self, character: char) -> bool {
        match self {
            Self::Mark(mark) => character == mark,
            Self::Spaces => character.is_whitespace(),
        }
    }

    /// The cells of a line, without their quotes and padding.
    ///
    /// Not a CSV reader: here quotes may be padded, and a lone quote is a wall that must not swallow the line.
    pub fn split(self, line: &str) -> impl Iterator<Item = &str> {
        let is_padding = move |character: char| character.is_whitespace() && self != Self::Mark(character);
        let mut rest = Some(if self == Self::Spaces { line.trim_end() } else { line });
        std::iter::from_fn(move || {
            let text = rest?.trim_start_matches(is_padding);
            let end_after =
                |start: usize| text[start..].find(|c| self.is(c)).map_or(text.len(), |end| start + end);
            // A quoted separator is a cell like any other.
            let mut letters = text.chars();
            let skip = match [letters.next(), letters.next(), letters.next()] {
                [Some('"'), Some(inner), Some('"')] if self != Self::Spaces && inner.is_ascii() => 3,
                _ => 0,
            };
            let (cell, after) = text.split_at(end_after(skip));
            rest = after.chars().next().map(|separator| &after[separator.len_utf8()..]);
            Some(unquoted(cell.trim()).trim())
        })
    }
}

pub(super) fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text)
}

/// The one character that a cell stands for; a space if it is empty.
pub(super) fn letter(cell: &str) -> Option<char> {
    let mut letters = cell.chars();
    match [letters.next(), letters.next(), letters.next()] {
        [first, None, _] => Some(first.unwrap_or(' ')),
        // A doubled quote; the apostrophe that keeps a spreadsheet from seeing a formula; an emoji's selector.
        [Some('"'), only @ Some('"'), None] | [Some('\''), only, None] | [only, Some('\u{fe0f}'), None] => {
            only
        }
        // Programs write a matrix as 0.0 and 1E+00, and some locales as 0,0 and 1,0.
        _ => match cell.replace(',', ".").parse().ok().filter(|_| cell.contains(['.', ',', '+'])) {
            Some(0.0) => Some('0'),
            Some(1.0) => Some('1'),
            _ => None,
        },
    }
}
