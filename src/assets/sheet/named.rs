//! Things that a file lists by name.

use std::cmp::Ordering;
use std::collections::HashMap;

/// Keeps the order of the file. Of two things with one name, the name finds the first.
pub(super) struct Named<T> {
    items: Vec<(String, T)>,
    exact: HashMap<String, usize>,
    folded: HashMap<String, usize>,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { items: Vec::new(), exact: HashMap::new(), folded: HashMap::new() }
    }
}

impl<T> Named<T> {
    pub fn items(&self) -> &[(String, T)] {
        &self.items
    }

    /// Returns its index.
    pub fn push(&mut self, name: String, item: T) -> usize {
        let index = self.items.len();
        self.add_name(&name, index);
        self.items.push((name, item));
        index
    }

    pub fn add_name(&mut self, name: &str, index: usize) {
        self.exact.entry(name.to_owned()).or_insert(index);
        self.folded.entry(fold(name)).or_insert(index);
    }

    /// Adds a copy of each of `other`'s things, under all its names.
    pub fn extend(&mut self, other: &Self, copy: impl Fn(&T) -> T) {
        let first = self.items.len();
        self.items.extend(other.items.iter().map(|(name, item)| (name.clone(), copy(item))));
        for (own, theirs) in [(&mut self.exact, &other.exact), (&mut self.folded, &other.folded)] {
            for (name, index) in theirs {
                own.entry(name.clone()).or_insert(first + index);
            }
        }
    }

    /// Letter case and the kind of slash count only where two names differ in nothing else.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.exact.get(name).or_else(|| self.folded.get(&fold(name))).copied()
    }

    /// The error says what `kind` of thing is missing, and suggests the nearest names.
    pub fn find(&self, kind: &str, name: &str) -> Result<usize, String> {
        self.index_of(name).ok_or_else(|| {
            format!("there is no {kind} \"{}\"{}", shortened(name), self.suggestions(name))
        })
    }

    pub fn get(&self, kind: &str, name: &str) -> Result<&T, String> {
        Ok(&self.items[self.find(kind, name)?].1)
    }

    pub fn suggestions(&self, name: &str) -> String {
        nearest_names(name, self.exact.keys().map(String::as_str))
    }
}

/// The end of a sentence that says that there is no `name`.
pub(crate) fn nearest_names<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let wanted = fold(shortened(name));
    let likeness = |known: &str| {
        let known = fold(shortened(known));
        strsim::normalized_levenshtein(&known, &wanted) + f64::from(known.contains(&wanted))
    };
    let mut ranked: Vec<_> = known.map(|known| (likeness(known), known)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| natural_order(a.1, b.1)));
    let nearest: Vec<_> =
        ranked.iter().take(3).map(|(_, known)| format!("\"{}\"", shortened(known))).collect();
    match nearest.as_slice() {
        [] => ", nor any other".into(),
        [only] => format!("; the only one is {only}"),
        several => format!("; the nearest are {}", several.join(", ")),
    }
}

fn fold(name: &str) -> String {
    name.to_lowercase().replace('\\', "/")
}

/// As much of some text from a file as is worth quoting.
pub(in crate::assets) fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(120)]
}

/// Puts `walk2` before `walk10`.
pub(super) fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            (if run[0].is_ascii_digit() { b'0' } else { run[0] }, digits.len(), digits)
        })
    }
    runs(a).cmp(runs(b)).then_with(|| a.cmp(b))
}
