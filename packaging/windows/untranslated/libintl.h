#pragma once

// What GLib calls of gettext.

#define LC_MESSAGES 1729
#define TEXT_AT(place) __attribute__((format_arg(place)))

#ifdef __cplusplus
extern "C" {
#endif

TEXT_AT(1) char* gettext(const char* text);
TEXT_AT(2) char* dgettext(const char* domain, const char* text);
TEXT_AT(2) char* dcgettext(const char* domain, const char* text, int category);
TEXT_AT(1) TEXT_AT(2) char* ngettext(const char* one, const char* many, unsigned long count);
TEXT_AT(2)
TEXT_AT(3) char* dngettext(const char* domain, const char* one, const char* many, unsigned long count);
char* textdomain(const char* domain);
char* bindtextdomain(const char* domain, const char* folder);
char* bind_textdomain_codeset(const char* domain, const char* codeset);

#ifdef __cplusplus
}
#endif
