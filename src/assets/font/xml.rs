//! BMFont's XML form, whose elements are the lines of the text form.

use super::description::{Description, Record};
use crate::assets::limits::check_nesting;
use crate::error::Cause;
use roxmltree::{Document, Node, ParsingOptions};

pub(super) fn parse(source: &str) -> Result<Description, Cause> {
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(source, options)?;
    let (mut description, mut attributes) = (Description::default(), Vec::new());
    for element in document.descendants().filter(Node::is_element) {
        attributes.clear();
        attributes.extend(element.attributes().map(|it| (it.name(), it.value())));
        let record = Record { tag: element.tag_name().name(), attributes: &attributes };
        let added =
            check_nesting(element.ancestors().count() - 1).and_then(|()| description.add(&record));
        added.map_err(|cause| {
            format!("line {}: {cause}", document.text_pos_at(element.range().start).row)
        })?;
    }
    Ok(description)
}
