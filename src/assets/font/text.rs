//! BMFont's text form: on each line a tag, and then `key=value` pairs.

use super::description::{Description, Record};

pub(super) fn parse(source: &str) -> Result<Description, String> {
    let (mut description, mut attributes) = (Description::default(), Vec::new());
    for (number, line) in (1..).zip(source.lines().flat_map(|line| line.split('\r'))) {
        let (tag, mut rest) = split_word(line.trim_start());
        attributes.clear();
        while let Some((before, after)) = rest.split_once('=') {
            let value;
            (value, rest) = split_value(after, before);
            attributes.extend(before.split_whitespace().next_back().map(|key| (key, value)));
        }
        let record = Record { tag, attributes: &attributes };
        description.add(&record).map_err(|cause| format!("line {number}: {cause}"))?;
    }
    Ok(description)
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// Nothing is escaped, and tools write `letter="""`, so a quote closes only at the end of a word.
fn split_value<'a>(text: &'a str, before_sign: &str) -> (&'a str, &'a str) {
    // `size = 10` has a value, and `charset= unicode=1` has none.
    let text = if before_sign.ends_with(char::is_whitespace) { text.trim_start() } else { text };
    let Some(quoted) = text.strip_prefix('"') else { return split_word(text) };
    let closes =
        |&(at, _): &(usize, &str)| quoted[at + 1..].chars().next().is_none_or(char::is_whitespace);
    match quoted.match_indices('"').find(closes) {
        Some((at, _)) => (&quoted[..at], &quoted[at + 1..]),
        None => (quoted, ""),
    }
}
