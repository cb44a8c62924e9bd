from typing import Any

from django.forms.renderers import Jinja2
from django.template.loader import get_template


class Renderer(Jinja2):
    """Django's widgets from its Jinja2 templates, which are quicker. The admin's have only the other kind."""

    def get_template(self, template_name: str) -> Any:
        is_stock = template_name.startswith("django/forms/")
        return super().get_template(template_name) if is_stock else get_template(template_name)
