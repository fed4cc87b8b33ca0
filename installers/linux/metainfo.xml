<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$application_id</id>
  <name>Glossline</name>
  <summary>Read books with a plain meaning above each hard word</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>AGPL-3.0-or-later</project_license>
  <description>
    <p>
      Glossline is an e-reader for learners of English, children and anyone who finds reading hard. It writes
      a short, plain meaning above each word that you do not know, in the sense that the sentence gives it.
    </p>
    <p>It opens EPUB and plain text, remembers the words that you know, and works offline.</p>
  </description>
  <launchable type="desktop-id">glossline.desktop</launchable>
  <provides>
    <binary>glossline</binary>
    <mediatype>application/epub+zip</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
</component>
