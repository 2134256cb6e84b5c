//! BMFont's XML form, whose elements are the lines of the text form.

use super::description::{Description, Record};
use crate::error::Cause;

pub(super) fn parse(source: &str) -> Result<Description, Cause> {
    let document = roxmltree::Document::parse(source)?;
    let (mut description, mut attributes) = (Description::default(), Vec::new());
    for element in document.descendants().filter(roxmltree::Node::is_element) {
        attributes.clear();
        attributes.extend(element.attributes().map(|it| (it.name(), it.value())));
        let record = Record { tag: element.tag_name().name(), attributes: &attributes };
        description.add(&record).map_err(|cause| {
            format!("line {}: {cause}", document.text_pos_at(element.range().start).row)
        })?;
    }
    Ok(description)
}
