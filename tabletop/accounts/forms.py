from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest

from tabletop.accounts.models import NAME_LENGTH, User

PASSWORD_LENGTH = 200


def posted(request: HttpRequest) -> Any:
    """A form's data: None on a GET, so that the form is shown unbound."""
    return request.POST if request.method == "POST" else None


class NameField(forms.CharField):
    def __init__(self, label: str = "Your name", max_length: int = NAME_LENGTH, **options: Any) -> None:
        super().__init__(label=label, max_length=max_length, **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


def password_field(label: str, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=PASSWORD_LENGTH, widget=widget, **options)


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not match."
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["username"].label = "Your name"

    def clean_username(self) -> str:
        return User.normalize_username(self.cleaned_data["username"])


class CredentialsForm(forms.Form):
    """A name and a password, for a new account or for `user`, who may leave the password as it is."""

    name = NameField(widget=forms.TextInput(attrs={"autocomplete": "username"}))
    current_password = password_field("Current password", "current-password")
    password = password_field("Password", "new-password", help_text="At least 8 characters.")

    def __init__(self, data: Any = None, *, user: User | None = None, prove: bool = False) -> None:
        super().__init__(data, label_suffix="", initial={"name": user.name if user else ""})
        self.user = user
        if prove:
            self.fields["password"].label = "New password"
        else:
            del self.fields["current_password"]
        if user is None:
            self.fields["name"].widget.attrs["autofocus"] = True
        else:
            self.fields["password"].required = False
            self.fields["password"].help_text += " Leave it blank to change only your name."

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.user and self.user.is_guest and not self.data.get("password"):
            return name  # Nobody signs in with it.
        username = User.normalize_username(name)
        # Folding can lengthen a name: one ligature becomes up to 18 letters.
        forms.CharField(max_length=2 * NAME_LENGTH).clean(username)
        others = User.objects.exclude(pk=self.user.pk) if self.user else User.objects.all()
        if others.filter(username=username).exists():
            raise forms.ValidationError("Someone here already signs in with that name. Add to it a little.")
        return name

    def clean_current_password(self) -> str:
        password: str = self.cleaned_data["current_password"]
        if self.user is None or not self.user.check_password(password):
            raise forms.ValidationError("That is not your current password.")
        return password

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if password:
            password_validation.validate_password(password, self.user)
        return password
