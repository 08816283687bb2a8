package io.hcmconnect.successfactors.odata.metadata;

/** Which navigations an entity is described with. The service declares one only beside its target. */
public enum NavigationDepth {
    /** Those to itself and to pick lists. It costs one small request for each entity. */
    NEAR,
    /** The near ones, and the others only once they are listed or one of them is named. */
    ON_DEMAND,
    /** Every navigation. That takes one download of the whole tenant's metadata. */
    WHOLE_TENANT
}
