"""What Glossline.app tells macOS about itself."""

INFO = {
    "CFBundleDisplayName": "Glossline",
    "LSApplicationCategoryType": "public.app-category.education",
    "LSMinimumSystemVersion": "14.0",  # onnxruntime's wheel needs it.
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
    # "Alternate" puts it under Open With, and leaves the reader's usual program as it is.
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Book",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",
            "LSItemContentTypes": ["org.idpf.epub-container", "public.plain-text"],
        }
    ],
}
