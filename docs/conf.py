"""The rules site. `_ext/rules_site` renders spec/ and runs the checks."""

import sys
from pathlib import Path

_HERE = Path(__file__).parent
sys.path[:0] = [str(_HERE / "_ext"), str(_HERE.parent)]

from rules_site.counts import substitutions  # noqa: E402

project = "The Crew, specified"
extensions = [
    "myst_parser",
    "rules_site",
]
exclude_patterns = ["_build", "_ext"]
default_role = "literal"
highlight_language = "text"
myst_enable_extensions = ["colon_fence", "deflist", "substitution"]
myst_substitutions = substitutions()
myst_heading_anchors = 4
smartquotes = False

autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
python_maximum_signature_line_length = 76
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = project
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_js_files = [("site.js", {"defer": "defer"})]
html_logo = html_favicon = "_static/logo.svg"
html_copy_source = html_show_copyright = False
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {
        "color-brand-primary": "#5b3fc4",
        "color-brand-content": "#5b3fc4",
        "color-brand-visited": "#5b3fc4",
        "color-highlight-on-target": "#ece7ff",
        "crew-good": "#17713e",
        "crew-bad": "#b02a37",
        "crew-no-radio": "#d97706",
    },
    "dark_css_variables": {
        "color-brand-primary": "#b4a4ff",
        "color-brand-content": "#b4a4ff",
        "color-brand-visited": "#b4a4ff",
        "color-background-primary": "#12141d",
        "color-background-secondary": "#1a1d2a",
        "color-background-border": "#2f3447",
        "color-highlight-on-target": "#2b2650",
        "crew-good": "#5fd08c",
        "crew-bad": "#ff8c8c",
        "crew-no-radio": "#f5a742",
    },
}
