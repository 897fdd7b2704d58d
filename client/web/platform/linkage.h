/* How C and the page's scripts call each other. A function that is imported from a module is
 * implemented by the script of that name in client/web/page. Pointers are offsets into the
 * program's memory, and a script keeps none of them after its call has returned. */
#pragma once

#ifdef __wasm__
#define WEB_IMPORT(module, name) __attribute__((import_module(#module), import_name(#name)))
#define WEB_EXPORT(name) __attribute__((export_name(#name)))
#else
#define WEB_IMPORT(module, name)
#define WEB_EXPORT(name)
#endif
