//! The manual that is built into the program.

use egui::{CollapsingHeader, ComboBox, Frame, Label, ScrollArea, Ui};
use egui_commonmark::{CommonMarkCache, CommonMarkViewer};
use skidpad_engine::{Files, MemoryFiles};

use super::highlighting::lay_out;

const FIRST_PAGE: &str = "getting-started.md";
/// A page of more bytes than this has its sections folded, since all that is open is laid out in every frame.
const LONGEST_OPEN: usize = 30_000;

#[derive(Default)]
pub struct Manual {
    /// The name of the page on show, and its text.
    page: Option<(String, String)>,
    cache: CommonMarkCache,
}

fn title_of(text: &[u8]) -> String {
    String::from_utf8_lossy(text.split(|&byte| byte == b'\n').next().unwrap_or_default())
        .trim_matches(['#', ' ', '\r'])
        .to_owned()
}

/// Without its pictures, which are not built in, and with lists for tables, whose cells would not wrap.
fn for_a_narrow_pane(page: &str) -> String {
    let (mut text, mut headings) = (String::new(), None::<Vec<&str>>);
    for line in page.lines().filter(|line| !line.starts_with("![") && !line.starts_with("|---")) {
        let Some(row) = line.strip_prefix('|').and_then(|row| row.strip_suffix('|')) else {
            headings = None;
            text.extend([line, "\n"]);
            continue;
        };
        let cells = Vec::from_iter(row.split(" |").map(str::trim));
        let Some(headings) = &headings else {
            headings = Some(cells);
            continue;
        };
        let labelled = |(cell, heading): (&&str, &&str)| {
            if !heading.is_empty() { format!("*{heading}:* {cell}") } else { (*cell).to_owned() }
        };
        let rest =
            Vec::from_iter(cells.iter().zip(headings).skip(1).filter(|(cell, _)| !cell.is_empty()).map(labelled));
        // Two named columns are two lists side by side, or a case and its outcome. Neither reads without its heading.
        let first = if headings.len() == 2 && !headings[1].is_empty() {
            labelled((&cells[0], &headings[0]))
        } else {
            format!("**{}**", cells[0])
        };
        text += &format!("- {first} – {}\n", rest.join(" · ")).replace("\\|", "|");
    }
    text
}

/// Returns a link that was clicked.
fn show_text(ui: &mut Ui, cache: &mut CommonMarkCache, text: &str) -> Option<String> {
    let mut followed = None;
    for (index, piece) in text.split("```").enumerate() {
        ui.push_id(index, |ui| match piece.split_once('\n').filter(|_| index % 2 == 1) {
            None => drop(CommonMarkViewer::new().show(ui, cache, piece)),
            Some((_, code)) => {
                Frame::group(ui.style()).fill(ui.visuals().extreme_bg_color).show(ui, |ui| {
                    if ui.small_button("Copy").clicked() {
                        ui.ctx().copy_text(code.to_owned());
                    }
                    ScrollArea::horizontal().show(ui, |ui| ui.add(Label::new(lay_out(ui, code.trim_end()))));
                });
            }
        });
        // The viewer forgets a click when it next starts.
        followed =
            followed.or(cache.link_hooks().iter().find(|(_, is_clicked)| **is_clicked).map(|(link, _)| link.clone()));
    }
    followed
}

impl Manual {
    fn turn_to(&mut self, pages: &MemoryFiles, link: &str) {
        let name = link.split('#').next().unwrap_or_default();
        let Ok(text) = pages.read(name).map(|page| for_a_narrow_pane(&page)) else { return };
        self.cache.link_hooks_clear();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        links.filter(|link| !link.starts_with("http")).for_each(|link| self.cache.add_link_hook(link));
        self.page = Some((name.to_owned(), text));
    }

    pub fn show(&mut self, ui: &mut Ui, pages: &MemoryFiles) {
        if self.page.is_none() {
            self.turn_to(pages, FIRST_PAGE);
        }
        let Some((name, text)) = &self.page else {
            ui.weak("This program was built without the manual.");
            return;
        };
        let mut wanted = None;
        let menu = ComboBox::from_id_salt("page")
            .width(220.0)
            .height(900.0)
            .selected_text(title_of(text.as_bytes()))
            .show_ui(ui, |ui| {
                for (other, text) in pages.iter() {
                    if ui.selectable_label(other == name, title_of(text)).clicked() {
                        wanted = Some(other.to_owned());
                    }
                }
            });
        menu.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ComboBox, true, "Page"));
        ui.separator();
        ui.style_mut().interaction.selectable_labels = true;
        let mut show = |ui: &mut Ui, text: &str| wanted = show_text(ui, &mut self.cache, text).or(wanted.take());
        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
            if text.len() <= LONGEST_OPEN {
                return show(ui, text);
            }
            for (index, (title, body)) in text.split("\n##").filter_map(|section| section.split_once('\n')).enumerate()
            {
                CollapsingHeader::new(title.trim_matches(['#', ' '])).id_salt(index).show(ui, |ui| show(ui, body));
            }
        });
        if let Some(link) = wanted {
            self.turn_to(pages, &link);
        }
    }
}
