package io.hcmconnect.successfactors.write;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.write.Target;
import io.hcmconnect.engine.write.WritePipeline;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.successfactors.odata.OData;
import io.hcmconnect.successfactors.odata.metadata.EntityDescriber;
import io.hcmconnect.successfactors.odata.metadata.NavigationDepth;
import io.hcmconnect.successfactors.odata.metadata.ODataEntity;
import io.hcmconnect.successfactors.sfapi.Sfapi;
import java.util.List;

/** The entities that a connection can write. */
public final class ODataTargets implements WritePipeline.Targets {
    private final OData odata;
    private final QueryOperation queries;

    /** @param queries reads what a purge would remove */
    public ODataTargets(OData odata, QueryOperation queries) {
        this.odata = odata;
        this.queries = queries;
    }

    @Override
    public List<Setting> options(String object) {
        return WriteOptions.ALL;
    }

    @Override
    public Target target(WriteRequest request, Settings settings) {
        if (Sfapi.owns(request.object())) {
            throw ConnectorException.invalid(
                    request.object() + " is read through SFAPI. Only OData entities can be written.");
        }
        EntityDescriber schema = odata.schema(NavigationDepth.ON_DEMAND);
        ODataEntity entity = schema.entity(OData.entityName(request.object()));
        WriteOptions options = WriteOptions.of(settings);
        Target target = new EntityTarget(schema, entity, request.action(), options, odata.service(), queries);
        if (options.purge() != WriteOptions.Purge.INCREMENTAL && request.action() != WriteRequest.Action.UPSERT) {
            throw ConnectorException.invalid("The option 'purgeType' applies only to upsert.");
        }
        if (options.purge() != WriteOptions.Purge.INCREMENTAL && BackgroundRows.holds(entity)) {
            throw ConnectorException.invalid(
                    "SuccessFactors ignores 'purgeType' for %s, and would only add the rows. Delete the old ones by their %s, and then upsert."
                            .formatted(entity.name(), BackgroundRows.ID));
        }
        if (options.purge() == WriteOptions.Purge.RECORD
                && !target.type().uses().contains(ObjectType.Use.CREATE)) {
            throw ConnectorException.invalid(
                    "purgeType=record is for User and MDF objects. %s takes incremental or full."
                            .formatted(entity.name()));
        }
        return target;
    }
}
