package io.hcmconnect.delivery;

/** Something that can befall many records of one run. A run says it once, and names the first few. */
enum RunWarning {
    LEFT_IN_TARGET(
            "The source no longer has these, and the target still does. Say in 'onDelete' what to do about them"),
    ORPHANS_GIVEN_UP("These had an old row in the target, and the flow no longer keeps track of it"),
    LEFT_ALONE(
            "These have an empty cell where they had a value, and the target may keep that value. Write <null> to clear it"),
    HANDED_OVER("These are gone, and were not deleted, because another record has their place in the target"),
    DRIFT_SENT_AGAIN("These were changed in the target, and are due to be sent again"),
    DRIFT_LEFT("These were changed in the target, and are left as they are there"),
    GIVEN_UP("These were parked, and are given up, because they are gone or no longer match the filter"),
    UNKNOWN_ID("The query names these IDs, and the source has nobody with them. Check for lost leading zeros"),
    UNFINISHED("These were written, save for a part that waits for another record. Each run tries again"),
    STARTED("The target has accepted these, and has not finished with them. They are not sent again");

    private final String text;

    RunWarning(String text) {
        this.text = text;
    }

    String about(NameSample records) {
        return text + ": " + records + ".";
    }
}
